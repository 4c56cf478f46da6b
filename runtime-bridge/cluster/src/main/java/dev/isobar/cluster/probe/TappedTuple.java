package dev.isobar.cluster.probe;

import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Pattern;

/**
 * A tuple that a tap sampled from a wire.
 *
 * @param at by its worker's clock
 * @param values in the order of the fields; fewer if the tuple had fewer values than its stream declares
 * @param cut whether a value was truncated
 * @param origin where its record was read; empty for a tuple with no record id
 * @param trace present if its record was sampled, and so can be followed
 */
public record TappedTuple(
        Instant at, List<String> fields, List<Value> values, boolean cut, Optional<String> origin, OptionalLong trace) {
    /** The type is its name in a topology file, {@code null}, or else the value's class. */
    public record Value(String type, String text) {}

    /** Whether it has each word of the filter, in any case. A word such as {@code origin=sfo} is that field's whole value. */
    public boolean matches(String filter) {
        return Pattern.compile("\\s+").splitAsStream(filter.strip()).allMatch(this::has);
    }

    private boolean has(String word) {
        int equals = word.indexOf('=');
        int field = equals > 0 ? fields.indexOf(word.substring(0, equals)) : -1;
        if (field >= 0) {
            return field < values.size() && values.get(field).text().equalsIgnoreCase(word.substring(equals + 1));
        }
        String sought = word.toLowerCase(Locale.ROOT);
        return values.stream()
                .anyMatch(value -> value.text().toLowerCase(Locale.ROOT).contains(sought));
    }
}
