package dev.isobar.model.declaration;

import dev.isobar.model.meaning.ResultColumn;
import java.util.Map;

/** One change in a quick fix. It is applied to the properties as written, so that placeholders are kept. */
public sealed interface CardFix {
    record Assign(Property property, Value value) implements CardFix {}

    record Unset(Property property) implements CardFix {}

    /** Adds text to the end of a text, or names to the end of a list. */
    record Append(Property property, Value more) implements CardFix {}

    /** Sets cells of one row of a table. Empty text clears a cell. */
    record AssignCells(Property table, int row, Map<Property, String> cells) implements CardFix {}

    /** Makes an upstream card pass on a field that it drops. */
    record Keep(ResultColumn.Loss loss) implements CardFix {}

    /** Removes the card's input from {@code step}, and wires the card to that step's inputs instead. */
    record Bypass(String step) implements CardFix {}
}
