package dev.isobar.app.canvas.diagram;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.schema.Schema;
import java.util.List;

/** Parts of a diagram in words, for tooltips, lists and screen readers. */
public final class Captions {
    private static final int MOST_FIELDS = 24;

    private Captions() {}

    /** Such as {@code late → count}, with the stream where that is not the default. */
    public static String of(Wire.Id wire) {
        return wire.from() + (wire.stream().equals(ComponentType.DEFAULT_STREAM) ? "" : " (" + wire.stream() + ")")
                + " → " + wire.to();
    }

    public static String of(Selection selection) {
        return selection
                .onlyCard()
                .or(() -> selection.onlyWire().map(wire -> "the wire " + of(wire)))
                .or(() -> selection.onlyNote().map(note -> "a note"))
                .orElse(selection.size() == 0 ? "nothing" : selection.size() + " items");
    }

    private static String meaning(String stream) {
        return switch (stream) {
            case ComponentType.DEFAULT_STREAM -> ": its output";
            case ComponentType.ERRORS_STREAM -> ": the records that it rejects";
            case ComponentType.LATE_STREAM -> ": the records that come after their window has closed";
            default -> "";
        };
    }

    /** A port's name and, where they are known, its fields: one to a line. */
    public static String of(Port port, Diagram diagram) {
        String name = port.label() + " of " + port.card()
                + port.stream().map(Captions::meaning).orElse("");
        List<Field> fields = diagram.schemas().getOrDefault(port, Schema.EMPTY).fields();
        return name
                + fields.stream()
                        .limit(MOST_FIELDS)
                        .map(field -> "\n    " + field)
                        .collect(joining())
                + (fields.size() > MOST_FIELDS ? "\n    and " + (fields.size() - MOST_FIELDS) + " more" : "");
    }
}
