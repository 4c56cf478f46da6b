package dev.isobar.compiler.preview;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the fields that were renamed since tuples were saved. A rename keeps a field's place and type, so a name that is gone
 * stands for a new one between the same neighbours, if its values fit that one and no other.
 */
final class FieldAlignment {
    private final Map<String, String> newNames = new HashMap<>();

    private FieldAlignment() {}

    /** The tuples under the names that the stream has now. */
    static List<PreviewTuple> renamed(List<PreviewTuple> tuples, Optional<Schema> stream) {
        FieldAlignment alignment = new FieldAlignment();
        stream.ifPresent(schema ->
                alignment.align(tuples.stream().map(PreviewTuple::json).toList(), schema.fields(), ""));
        return alignment.newNames.isEmpty()
                ? tuples
                : tuples.stream()
                        .map(tuple -> tuple.renaming(alignment.newNames))
                        .toList();
    }

    private void align(List<JsonNode> records, List<Field> fields, String within) {
        Map<String, List<JsonNode>> columns = new LinkedHashMap<>();
        records.forEach(record -> record.properties()
                .forEach(member -> columns.computeIfAbsent(member.getKey(), name -> new ArrayList<>())
                        .add(member.getValue())));
        List<String> saved = List.copyOf(columns.keySet());
        Schema now = new Schema(fields);
        Map<String, List<String>> added = runsMissingFrom(saved, now.names());
        runsMissingFrom(now.names(), saved).forEach((neighbour, gone) -> {
            List<Field> candidates =
                    now.select(added.getOrDefault(neighbour, List.of())).fields();
            List<Field> earliest = fitting(gone, candidates, columns);
            if (earliest.size() == gone.size()
                    && earliest.equals(reversed(fitting(reversed(gone), reversed(candidates), columns)))) {
                for (int i = 0; i < gone.size(); i++) {
                    newNames.put(within + gone.get(i), earliest.get(i).name());
                    columns.put(earliest.get(i).name(), columns.getOrDefault(gone.get(i), List.of()));
                }
            }
        });
        for (Field field : fields) {
            alignMembers(columns.getOrDefault(field.name(), List.of()), field.type(), within + field.name() + ".");
        }
    }

    private void alignMembers(List<JsonNode> values, Type type, String within) {
        if (type instanceof Type.ListOf list) {
            alignMembers(values.stream().flatMap(JsonNode::valueStream).toList(), list.item(), within);
        } else if (type instanceof Type.RecordOf record) {
            align(values, record.fields(), within);
        }
    }

    /** The names that {@code known} lacks, by the last name before them that it has. */
    private static Map<String, List<String>> runsMissingFrom(List<String> known, List<String> names) {
        Map<String, List<String>> runs = new HashMap<>();
        String neighbour = "";
        for (String name : names) {
            if (known.contains(name)) {
                neighbour = name;
            } else {
                runs.computeIfAbsent(neighbour, first -> new ArrayList<>()).add(name);
            }
        }
        return runs;
    }

    /** For each name in turn, the next candidate that its values fit. */
    private static List<Field> fitting(List<String> gone, List<Field> candidates, Map<String, List<JsonNode>> columns) {
        List<Field> found = new ArrayList<>();
        for (Field candidate : candidates) {
            if (found.size() < gone.size()
                    && columns.getOrDefault(gone.get(found.size()), List.of()).stream()
                            .allMatch(value -> value.isNull() || fits(value, candidate.type()))) {
                found.add(candidate);
            }
        }
        return found;
    }

    private static boolean fits(JsonNode value, Type type) {
        return switch (type.kind()) {
            case STRING, BYTES, DATE, TIMESTAMP -> value.isTextual();
            case LONG, DOUBLE, DECIMAL -> value.toString().matches("\"?(-?\\d[-+.\\deE]*|NaN|-?Infinity)\"?");
            case BOOLEAN -> value.isBoolean();
            case LIST -> value.isArray();
            case RECORD -> value.isObject();
            case OBJECT -> true;
        };
    }

    private static <T> List<T> reversed(List<T> list) {
        List<T> copy = new ArrayList<>(list);
        Collections.reverse(copy);
        return copy;
    }
}
