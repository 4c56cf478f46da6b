package dev.isobar.components.probe.protocol;

import java.util.List;

/**
 * Named values as a tap shows them: as text, each with its type.
 *
 * @param values in the order of the fields
 * @param cut whether a value was truncated
 */
public record SampledRow(List<String> fields, List<TapReport.Value> values, boolean cut) {
    /** The length of all its text. */
    public int chars() {
        return fields.stream().mapToInt(String::length).sum()
                + values.stream().mapToInt(value -> value.text().length()).sum();
    }
}
