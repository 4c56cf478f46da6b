package dev.isobar.model.schema;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The fields of a stream, in the order of a tuple's values. */
public record Schema(List<Field> fields) {
    public static final Schema EMPTY = new Schema(List.of());

    public Schema {
        fields = List.copyOf(fields);
    }

    public static Schema of(Field... fields) {
        return new Schema(List.of(fields));
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    public Optional<Field> field(String name) {
        return fields.stream().filter(field -> field.name().equals(name)).findFirst();
    }

    /** With {@code field} replacing the field of the same name, or else added at the end. */
    public Schema with(Field field) {
        List<Field> changed = new ArrayList<>(fields);
        int at = names().indexOf(field.name());
        if (at < 0) {
            changed.add(field);
        } else {
            changed.set(at, field);
        }
        return new Schema(changed);
    }

    /** Those of the named fields that exist, in the order asked for. */
    public Schema select(List<String> names) {
        return new Schema(names.stream().flatMap(name -> field(name).stream()).toList());
    }

    @Override
    public String toString() {
        return fields.stream().map(Field::toString).collect(joining(", "));
    }
}
