package dev.isobar.compiler.skeleton;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.schema.Schema;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/**
 * What a skeleton reads and emits.
 *
 * @param input the fields of all its inputs together. One that some input lacks is optional, and one with two types is an object
 * @param outputs the streams that have fields
 */
record SkeletonStreams(Schema input, List<OutputStreamRow> outputs) {
    static SkeletonStreams of(CheckedTopology checked, CheckedComponent card) {
        List<Schema> inputs = card.inputs().stream()
                .map(wire -> checked.schema(wire).orElse(Schema.EMPTY))
                .toList();
        return new SkeletonStreams(
                together(inputs),
                OutputStreamRow.listed(card.type(), card.values()).stream()
                        .filter(row -> !row.schema().fields().isEmpty())
                        .toList());
    }

    static Schema together(List<Schema> inputs) {
        Schema all = Schema.EMPTY;
        for (Field field :
                inputs.stream().flatMap(schema -> schema.fields().stream()).toList()) {
            List<Field> namesakes = inputs.stream()
                    .flatMap(schema -> schema.field(field.name()).stream())
                    .toList();
            boolean oneType = namesakes.stream().allMatch(other -> other.type().equals(field.type()));
            boolean optional =
                    namesakes.size() < inputs.size() || namesakes.stream().anyMatch(Field::optional);
            all = all.with(new Field(field.name(), oneType ? field.type() : Type.OBJECT, optional));
        }
        return all;
    }

    /** The fields that each of these inputs has, with one type. */
    static Schema inAll(List<Schema> inputs) {
        return new Schema(together(inputs).fields().stream()
                .filter(field -> inputs.stream()
                        .allMatch(input ->
                                input.field(field.name()).map(Field::type).equals(Optional.of(field.type()))))
                .toList());
    }

    /** The first stream, if the input has all its fields, so that a fresh skeleton can pass them on. */
    Optional<OutputStreamRow> passedOn() {
        return outputs.stream()
                .limit(1)
                .filter(row ->
                        !row.direct() && input.fields().containsAll(row.schema().fields()))
                .findFirst();
    }

    /** Identifiers for these names: each different, and none of them {@code reserved}. */
    static Map<String, String> identifiers(List<String> names, Function<String, String> spelling, String reserved) {
        Set<String> taken = new HashSet<>(List.of(reserved.split("\\s+", -1)));
        Map<String, String> identifiers = new LinkedHashMap<>();
        for (String name : names) {
            String identifier = spelling.apply(name);
            while (!taken.add(identifier)) {
                identifier += "_";
            }
            identifiers.put(name, identifier);
        }
        return identifiers;
    }

    /** The name of each stream's emit method: {@code verb} alone for the default stream. */
    Map<String, String> emitters(String verb, boolean snakeCase) {
        return identifiers(
                outputs.stream().map(OutputStreamRow::name).toList(),
                stream -> {
                    if (stream.equals(ComponentType.DEFAULT_STREAM)) {
                        return verb;
                    }
                    return snakeCase ? verb + "_" + stream.replaceAll("\\W+", "_") : verb + Skeleton.pascalCase(stream);
                },
                "");
    }
}
