package dev.isobar.app.canvas.diagram;

import dev.isobar.model.Wire;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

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

    /** As it is shown. A folded group has the stop that matters most among those of its cards, or else the last. */
    public RecordPath within(Folding folding) {
        Map<String, Stop> shown = new LinkedHashMap<>();
        cards.forEach((card, stop) -> folding.shown(card)
                .ifPresent(id -> shown.merge(
                        id,
                        id.equals(card)
                                ? stop
                                : new Stop(stop.fate(), stop.word(), "", "at " + card + ": " + stop.values()),
                        (earlier, later) -> earlier.fate().compareTo(later.fate()) > 0 ? earlier : later)));
        return new RecordPath(
                shown,
                wires.stream().flatMap(wire -> folding.shown(wire).stream()).collect(Collectors.toSet()));
    }
}
