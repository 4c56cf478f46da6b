package dev.isobar.app.canvas.diagram;

import java.util.Optional;

/** Says that a card or wire has an error or a warning or, in a comparison, that it differs. */
public record Marker(boolean error, String text, Optional<Change> change) {
    /** How a card or wire differs from what is deployed. */
    public enum Change {
        ADDED("Added", "fth-plus"),
        REMOVED("Removed", "fth-minus"),
        CHANGED("Changed", "fth-edit-2");

        private final String word;
        private final String icon;

        Change(String word, String icon) {
            this.word = word;
            this.icon = icon;
        }

        public String word() {
            return word;
        }

        public String icon() {
            return icon;
        }
    }

    public Marker(boolean error, String text) {
        this(error, text, Optional.empty());
    }

    public static Marker of(Change change, String text) {
        return new Marker(false, text, Optional.of(change));
    }
}
