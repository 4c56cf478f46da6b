package dev.isobar.model.declaration;

import dev.isobar.model.meaning.ResultColumn;
import java.util.Map;

/** Part of a quick fix for a card. It applies to what the user wrote, so that parameters stay. */
public sealed interface CardFix {
    record Assign(Property property, Value value) implements CardFix {}

    record Unset(Property property) implements CardFix {}

    /** Adds text to the end of a text, or names to the end of a list. */
    record Append(Property property, Value more) implements CardFix {}

    /** Sets cells of one row of a table. Empty text clears a cell. */
    record AssignCells(Property table, int row, Map<Property, String> cells) implements CardFix {}

    /** Has an earlier card pass on the field that it drops. */
    record Keep(ResultColumn.Loss loss) implements CardFix {}

    /** Replaces the card's wire from a step by wires from that step's own inputs. */
    record Bypass(String step) implements CardFix {}
}
