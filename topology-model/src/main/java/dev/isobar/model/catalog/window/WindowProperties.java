package dev.isobar.model.catalog.window;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/** The properties that the windowed types share, with their checks and their code. */
public final class WindowProperties {
    public static final Property KEY = Property.optional(
            "key",
            "Key",
            Kind.INPUT_FIELDS,
            "Tuples that are equal in these fields belong together. With none, all do.");
    public static final Property WINDOW = Property.optional(
                    "window",
                    "Window",
                    Kind.DURATION,
                    "Its length. Windows are aligned to UTC, so 1d runs from midnight there."
                            + " Empty takes the whole of a finite input as one.")
            .orElse("1m");
    public static final Property TIME = Property.optional(
            "time", "Event time", Kind.INPUT_FIELD, "A timestamp field. Empty goes by the time of arrival.");
    public static final Property LATENESS = Property.required(
                    "lateness",
                    "Lateness",
                    Kind.DURATION,
                    "With event time: how far behind the newest time of its source a tuple may be. Windows wait that long.")
            .orElse("5s");

    static final Field START = Field.of("window_start", Type.TIMESTAMP);
    static final Field END = Field.of("window_end", Type.TIMESTAMP);

    private static final Duration SHORTEST = Duration.ofMillis(100);

    private WindowProperties() {}

    static Optional<Duration> length(Values values) {
        return values.duration(WINDOW);
    }

    static Optional<String> timeField(Values values) {
        return Optional.of(values.text(TIME))
                .filter(name -> !name.isEmpty() && length(values).isPresent());
    }

    /** Appends window_start and window_end, unless the schema already has them. */
    static Schema withBounds(Schema schema, Values values) {
        Schema bounded = schema;
        for (Field bound : length(values).isPresent() ? List.of(START, END) : List.<Field>of()) {
            bounded = bounded.field(bound.name()).isPresent() ? bounded : bounded.with(bound);
        }
        return bounded;
    }

    static void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        length(values).ifPresent(length -> checkLength(WINDOW, length, fault));
        StatefulType.checkEventTime(TIME, LATENESS, input, values, fault);
    }

    static void checkLength(Property property, Duration length, BiConsumer<Property, String> fault) {
        if (length.compareTo(SHORTEST) < 0 || length.compareTo(StatefulType.LONGEST) > 0) {
            fault.accept(
                    property,
                    "\"%s\" must be from %dms to %dd"
                            .formatted(property.label(), SHORTEST.toMillis(), StatefulType.LONGEST.toDays()));
        }
    }

    /** For results that start with the key and the bounds: reports a name that two of their fields would have. */
    static void checkNames(Values values, List<String> figures, Property at, BiConsumer<Property, String> fault) {
        Set<String> names = new HashSet<>(withBounds(Schema.EMPTY, values).names());
        Stream.concat(values.names(KEY).stream(), figures.stream())
                .filter(name -> !names.add(name))
                .findFirst()
                .ifPresent(name -> fault.accept(
                        values.names(KEY).contains(name) && !figures.contains(name) ? KEY : at,
                        "Its results would have two fields named " + name + ". Rename one"));
    }

    /** The settings that the state of every windowed step depends on. */
    static StateSignature signature(Schema input, Values values) {
        return StateSignature.keyedBy(input, values.names(KEY))
                .with("window", length(values).map(StateSignature::of).orElse("the whole input"))
                .with("event time", timeField(values).orElse(""));
    }

    static String step(Values values, Optional<Duration> slide, String summary, Code code) {
        String windowing = code.builtIn("api.window.Windowing")
                + length(values)
                        .map(length -> ".of(" + code.duration(length) + ")")
                        .orElse(".wholeInput()")
                + slide.map(every -> ".sliding(" + code.duration(every) + ")").orElse("");
        Optional<String> time = timeField(values);
        if (time.isPresent()) {
            String lateness = code.duration(values.duration(LATENESS).orElseThrow());
            windowing += ".byEventTime(" + JavaText.literal(time.get()) + ", " + lateness + ")";
        }
        return code.create("api.window.WindowedStep", code.names(values.names(KEY)), windowing, summary);
    }
}
