package dev.isobar.compiler.generate;

import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ExternalService;
import dev.isobar.model.declaration.Values;
import java.util.Map;
import java.util.Optional;

/** The Java of a class whose one method makes a connector's {@code Service}, exactly as the topology does. */
public final class ServiceSource {
    public static final String CLASS_NAME = "Connection";

    private ServiceSource() {}

    public static String of(CheckedTopology checked, ExternalService type, Values values) {
        SourceUnit unit = new SourceUnit(checked, WorkerLocation.HERE, Optional.empty());
        String service = type.client(values, new CardCode(checked, unit, Map.of(), () -> {
            throw new IllegalStateException("A service's client cannot use the card's own class");
        }));
        return "%spublic final class %s { public static Object service() { return %s; } }"
                .formatted(unit.importLines(), CLASS_NAME, service);
    }
}
