package dev.isobar.components.text;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The field that a step takes apart.
 *
 * @param kept the input's fields that are passed on, ahead of the new ones
 */
public record TextField(String name, List<String> kept) implements Serializable {
    List<String> fields(List<String> added) {
        return Stream.concat(kept.stream(), added.stream()).toList();
    }

    String in(Row row) throws BadValueException {
        String text = row.get(name, String.class);
        if (text == null) {
            throw new BadValueException(name + ": there is no value");
        }
        return text;
    }

    /** The kept values followed by {@code added}. May return {@code added} itself. */
    List<@Nullable Object> values(Row row, List<@Nullable Object> added) {
        if (kept.isEmpty()) {
            return added;
        }
        List<@Nullable Object> values = row.select(kept);
        values.addAll(added);
        return values;
    }
}
