package dev.isobar.model.declaration;

import java.util.List;

/**
 * A warning about one of a card's properties.
 *
 * @param fixes the best first. A fix that would not remove the warning is not offered
 */
public record Advice(Property property, int row, String message, List<Fix> fixes) {
    public Advice {
        fixes = List.copyOf(fixes);
    }

    /** A quick fix, whose changes are one undo step. */
    public record Fix(String name, List<CardFix> changes) {
        public Fix {
            changes = List.copyOf(changes);
        }

        public Fix(String name, CardFix... changes) {
            this(name, List.of(changes));
        }
    }
}
