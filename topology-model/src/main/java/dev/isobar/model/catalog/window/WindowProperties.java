package dev.isobar.model.catalog.window;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.api.window.Windowing;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.StateSignature;
import dev.isobar.model.declaration.StatefulType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.ZoneId;
import java.time.ZoneOffset;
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
                    "window", "Window", Kind.DURATION, "Its length. Empty takes the whole of a finite input as one.")
            .orElse("1m");
    public static final Property SLIDE = Property.optional(
            "slide",
            "Slide",
            Kind.DURATION,
            "How often a window starts. The window must be a multiple of it. Empty starts each where the last one ends.");
    public static final Property ZONE = Property.optional(
            "zone",
            "Time zone",
            Kind.TEXT,
            "Such as Europe/Berlin or +05:30. Windows follow its clock, so 1d runs from one midnight there to the next."
                    + " Unless you set it, it is that of the input's windows, or else UTC.");
    public static final Property GAP = Property.optional(
                    "gap",
                    "Session gap",
                    Kind.DURATION,
                    "Makes sessions, in place of a window. A key's session goes on while no tuple comes more than this after the"
                            + " one before. It starts with its first tuple, and ends this long after its last.")
            .revealing("", List.of(WINDOW, SLIDE, ZONE));
    public static final Property WITHIN = Property.optional(
                    "within",
                    "Within",
                    Kind.DURATION,
                    "In place of a window: the second input's tuple comes no earlier than the first's, and at most this long after"
                            + " it. Needs event time. A pair has the time of the first.")
            .revealing("", List.of(WINDOW, ZONE));
    public static final Property TIME = Property.optional(
                    "time", "Event time", Kind.INPUT_FIELD, "A timestamp field. Empty goes by the time of arrival.")
            .accepting(Type.Kind.TIMESTAMP);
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

    /** What the settings say, without the event time. It tolerates invalid values. */
    static Windowing windowing(Values values) {
        if (values.isSet(GAP)) {
            return Windowing.sessions(values.duration(GAP).orElse(Duration.ZERO));
        }
        if (values.isSet(WITHIN)) {
            return Windowing.within(values.duration(WITHIN).orElse(Duration.ZERO));
        }
        return values.duration(WINDOW)
                .map(length -> Windowing.of(length)
                        .sliding(values.duration(SLIDE).orElse(length))
                        .in(zone(values).orElse(ZoneOffset.UTC)))
                .orElse(Windowing.wholeInput());
    }

    static Optional<Duration> length(Values values) {
        return values.duration(WINDOW);
    }

    /** Empty where it is not set, or is not known. */
    private static Optional<ZoneId> zone(Values values) {
        try {
            return values.isSet(ZONE) ? Optional.of(ZoneId.of(values.text(ZONE).strip())) : Optional.empty();
        } catch (DateTimeException e) {
            return Optional.empty();
        }
    }

    /** The name of the windows' zone, unless that is UTC. */
    static Optional<String> zoneName(Windowing windowing) {
        return Optional.of(windowing.slices().zone())
                .filter(zone -> !zone.equals(ZoneOffset.UTC))
                .map(ZoneId::getId);
    }

    static Optional<String> timeField(Values values) {
        return Optional.of(values.text(TIME))
                .filter(name -> !name.isEmpty() && !windowing(values).isWholeInput());
    }

    /** Appends window_start and window_end, unless the schema already has them. */
    static Schema withBounds(Schema schema, Values values) {
        Schema bounded = schema;
        for (Field bound : windowing(values).fields().isEmpty() ? List.<Field>of() : List.of(START, END)) {
            bounded = bounded.field(bound.name()).isPresent() ? bounded : bounded.with(bound);
        }
        return bounded;
    }

    static void check(Schema input, Values values, BiConsumer<Property, String> fault) {
        for (Property property : List.of(WINDOW, GAP, WITHIN)) {
            values.duration(property).ifPresent(length -> checkLength(property, length, fault));
        }
        if (values.isSet(ZONE) && zone(values).isEmpty()) {
            fault.accept(
                    ZONE,
                    "There is no time zone \"%s\". Write a name such as Europe/Berlin, or an offset such as +05:30"
                            .formatted(values.text(ZONE)));
        }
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
        Windowing windowing = windowing(values);
        String size = StateSignature.of(Duration.ofMillis(windowing.size()));
        String window = switch (windowing.kind()) {
            case FIXED -> size + zoneName(windowing).map(zone -> " in " + zone).orElse("");
            case WHOLE_INPUT -> "the whole input";
            case SESSIONS -> "a session with a gap of " + size;
            case INTERVAL -> "an interval of " + size;
        };
        return StateSignature.keyedBy(input, values.names(KEY))
                .with("window", window)
                .with("event time", timeField(values).orElse(""));
    }

    static String step(Values values, String summary, Code code) {
        Windowing windowing = windowing(values);
        Duration size = Duration.ofMillis(windowing.size());
        String made = code.builtIn("api.window.Windowing")
                + switch (windowing.kind()) {
                    case FIXED -> ".of(" + code.duration(size) + ")";
                    case WHOLE_INPUT -> ".wholeInput()";
                    case SESSIONS -> ".sessions(" + code.duration(size) + ")";
                    case INTERVAL -> ".within(" + code.duration(size) + ")";
                }
                + values.duration(SLIDE)
                        .map(every -> ".sliding(" + code.duration(every) + ")")
                        .orElse("")
                + zoneName(windowing)
                        .map(zone -> ".in(%s.of(%s))".formatted(code.type("java.time.ZoneId"), JavaText.literal(zone)))
                        .orElse("");
        Optional<String> time = timeField(values);
        if (time.isPresent()) {
            String lateness = code.duration(values.duration(LATENESS).orElseThrow());
            made += ".byEventTime(" + JavaText.literal(time.get()) + ", " + lateness + ")";
        }
        return code.create("api.window.WindowedStep", code.names(values.names(KEY)), made, summary);
    }
}
