package dev.isobar.cluster.reading;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * How a stream is divided among a bolt's tasks.
 *
 * @param fields of a fields grouping. Storm UI does not give them, and shows a global grouping as one by fields.
 */
public record GroupingReading(Kind kind, List<String> fields) {

    /** Storm's groupings. */
    public enum Kind {
        SHUFFLE,
        LOCAL_OR_SHUFFLE,
        FIELDS,
        GLOBAL,
        ALL,
        NONE,
        DIRECT,
        CUSTOM
    }

    public GroupingReading {
        fields = List.copyOf(fields);
    }

    /** The grouping of this field name in Storm's Thrift union. An unknown name is a custom grouping. */
    public static GroupingReading named(String stormName) {
        Kind kind = Arrays.stream(Kind.values())
                .filter(candidate -> candidate.name().equalsIgnoreCase(stormName))
                .findFirst()
                .orElse(Kind.CUSTOM);
        return new GroupingReading(kind, List.of());
    }

    /** A wire's label, such as {@code shuffle} or {@code fields: origin}. */
    public String label() {
        String name = kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
        return fields.isEmpty() ? name : name + ": " + String.join(", ", fields);
    }
}
