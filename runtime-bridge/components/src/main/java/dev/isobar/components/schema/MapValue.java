package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A map in a message. It can be read as a list of entries, or as a record whose fields are its keys. */
public record MapValue(Map<Object, @Nullable Object> entries) {
    private static final List<String> ENTRY = List.of("key", "value");

    /** The type that holds any map with these keys and values. */
    public static Type type(Type key, Field value) {
        return new Type.ListOf(
                new Type.RecordOf(List.of(Field.of("key", key), new Field("value", value.type(), value.optional()))),
                false);
    }

    /** The type of an entry, if {@code type} is a list of records with a key and a value. */
    public static Optional<Type.RecordOf> entryOf(Type type) {
        return type instanceof Type.ListOf list
                        && list.item() instanceof Type.RecordOf entry
                        && entry.names().equals(ENTRY)
                ? Optional.of(entry)
                : Optional.empty();
    }

    /** The key of an item in such a list, which is to be written. */
    public static Object keyOf(@Nullable Object entry) throws BadValueException {
        Object key = entry instanceof Row row ? row.get("key") : null;
        if (key == null) {
            throw new BadValueException("an entry has no key");
        }
        return key;
    }

    public static BadValueException repeated(Object key) {
        return new BadValueException("it has the key " + key + " twice, and a map holds each key once");
    }

    List<Row> asList() {
        return entries.entrySet().stream()
                .map(entry -> new Row(ENTRY, Arrays.asList(entry.getKey(), entry.getValue())))
                .toList();
    }

    Row asRow() {
        return new Row(entries.keySet().stream().map(String::valueOf).toList(), new ArrayList<>(entries.values()));
    }
}
