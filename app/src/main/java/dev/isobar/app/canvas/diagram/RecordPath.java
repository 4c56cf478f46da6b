package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Wire;
import java.util.Map;
import java.util.Set;

/** The cards and wires that one record passed. The canvas fades all others. */
public record RecordPath(Map<String, Stop> cards, Set<Wire.Id> wires) {
    public static final RecordPath NONE = new RecordPath(Map.of(), Set.of());

    /** What became of the record at a card. Where several apply, the later one is shown. */
    public enum Fate {
        UNKNOWN,
        PASSED,
        KEPT,
        DROPPED,
        REJECTED
    }

    /** What a card shows in place of its figures. */
    public record Stop(Fate fate, String word, String time, String values) {}
}
