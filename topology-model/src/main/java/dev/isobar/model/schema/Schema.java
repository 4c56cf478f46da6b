package dev.isobar.model.schema;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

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

    /** Whether any field is of this kind, or has a part that is. */
    public boolean contains(Type.Kind kind) {
        return fields.stream().anyMatch(field -> field.type().contains(kind));
    }

    /** The types of the fields that Storm cannot send between workers unless serializers are registered. */
    public List<Type> needingSerializers() {
        return fields.stream()
                .map(Field::type)
                .filter(type -> switch (type.kind()) {
                    case STRING, LONG, DOUBLE, BOOLEAN, OBJECT -> false;
                    case DECIMAL, DATE, TIMESTAMP, BYTES, LIST, RECORD -> true;
                })
                .toList();
    }

    /**
     * The field or member at a path such as {@code customer.address.city}. A member is optional if any record on the way to
     * it is.
     */
    public Optional<Field> at(String path) {
        Optional<Field> found = Optional.empty();
        Schema scope = this;
        for (String name : path.split("\\.", -1)) {
            found = scope.field(name);
            scope = found.map(Schema::membersOf).orElse(EMPTY);
        }
        return found;
    }

    /** Every path for which {@link #at} finds something, each record before its members. */
    public List<String> paths() {
        return fields.stream()
                .flatMap(field -> Stream.concat(
                        Stream.of(field.name()),
                        membersOf(field).paths().stream().map(path -> field.name() + "." + path)))
                .toList();
    }

    /** A record's members as fields of their own, so all optional if the record is. Empty for any other type. */
    public static Schema membersOf(Field field) {
        return field.type() instanceof Type.RecordOf record
                ? new Schema(record.fields().stream()
                        .map(member -> new Field(member.name(), member.type(), member.optional() || field.optional()))
                        .toList())
                : EMPTY;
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
