package dev.isobar.model;

import java.util.List;
import java.util.Optional;

/**
 * How a stream's tuples are distributed over a bolt's tasks.
 *
 * @param fields kept only by a kind that takes fields
 * @param className of a custom grouping, with its package, or {@code @name} for a shared object; else empty
 */
public record Grouping(Kind kind, List<String> fields, String className) {
    public static final Grouping SHUFFLE = of(Kind.SHUFFLE);

    public enum Kind {
        SHUFFLE("shuffle", "Spreads tuples evenly over the tasks, favouring those in the same worker."),
        LOCAL_OR_SHUFFLE(
                "local-or-shuffle", "Keeps tuples in their worker if the bolt has a task there; else shuffles."),
        FIELDS("fields", "Tuples with equal values in the chosen fields always reach the same task."),
        PARTIAL_KEY("partial-key", "Like fields, but each key is shared between two tasks, which evens out hot keys."),
        ALL("all", "Every task gets a copy of every tuple."),
        GLOBAL("global", "All tuples go to one task; the others stay idle."),
        NONE("none", "Any task will do: Storm picks one at random."),
        DIRECT("direct", "The emitting component names the task for each tuple. Its stream must be declared direct."),
        CUSTOM("custom", "A CustomStreamGrouping picks the tasks: a class, or @name for a shared object.");

        private final String word;
        private final String help;

        Kind(String word, String help) {
            this.word = word;
            this.help = help;
        }

        /** Its spelling in the topology file and on the canvas. */
        public String word() {
            return word;
        }

        public String help() {
            return help;
        }

        public boolean takesFields() {
            return this == FIELDS || this == PARTIAL_KEY;
        }
    }

    public Grouping {
        fields = kind.takesFields() ? List.copyOf(fields) : List.of();
        className = kind == Kind.CUSTOM ? className : "";
    }

    public Grouping(Kind kind, List<String> fields) {
        this(kind, fields, "");
    }

    public static Grouping custom(String className) {
        return new Grouping(Kind.CUSTOM, List.of(), className);
    }

    public static Grouping of(Kind kind) {
        return new Grouping(kind, List.of());
    }

    public static Grouping fields(List<String> fields) {
        return new Grouping(Kind.FIELDS, fields);
    }

    /** Such as {@code shuffle} or {@code fields: origin}. */
    public String label() {
        String detail = String.join(", ", fields) + className.substring(className.lastIndexOf('.') + 1);
        return detail.isEmpty() ? kind.word() : kind.word() + ": " + detail;
    }

    /** For a custom grouping written {@code @name}, the name of that shared object. */
    public Optional<String> object() {
        return className.startsWith("@") ? Optional.of(className.substring(1)) : Optional.empty();
    }
}
