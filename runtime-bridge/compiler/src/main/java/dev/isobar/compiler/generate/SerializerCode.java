package dev.isobar.compiler.generate;

import dev.isobar.api.Type;
import dev.isobar.model.check.CheckedTopology;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Registers Kryo serializers for the types of a drawing's fields. */
final class SerializerCode {
    private SerializerCode() {}

    /** The statements for the topology's config. */
    static List<String> config(CheckedTopology checked, SourceUnit unit) {
        Set<Type> unknownToStorm = checked.components().values().stream()
                .flatMap(card -> card.component().streams().stream().flatMap(stream -> card.output(stream).stream()))
                .flatMap(schema -> schema.needingSerializers().stream())
                .collect(Collectors.toSet());
        if (unknownToStorm.isEmpty()) {
            return List.of();
        }
        return List.of(
                unknownToStorm.equals(Set.of(Type.TIMESTAMP))
                        ? "config.registerSerialization(" + unit.type("java.time.Instant") + ".class);"
                        : "config.registerDecorator(" + unit.builtIn("engine.host.ValueSerializers") + ".class);");
    }
}
