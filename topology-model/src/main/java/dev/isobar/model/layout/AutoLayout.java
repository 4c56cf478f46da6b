package dev.isobar.model.layout;

import dev.isobar.model.Position;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Lays cards of one size out from left to right, wrapped to suit a view. The same ids and edges in the same order give the same positions.
 *
 * @param gap the room between one column of cards and the next
 * @param grid what every coordinate is a multiple of
 */
public record AutoLayout(int width, int height, int gap, int grid, View view) {
    static final int ROW_GAP = 60;

    /** The room on the screen in which all cards are to be seen. */
    public record View(double width, double height) {
        /** What a window of 1440 by 900 leaves a running topology. */
        static final View USUAL = new View(1200, 620);
    }

    public AutoLayout(int width, int height, int gap, int grid) {
        this(width, height, gap, grid, View.USUAL);
    }

    public AutoLayout within(View other) {
        return new AutoLayout(width, height, gap, grid, other);
    }

    /** An edge with an end that is not among the ids is ignored. */
    public record Edge(String from, String to) {}

    public Map<String, Position> arrange(List<String> ids, List<Edge> edges) {
        return new Grid(this, new Layers(this).arrange(ids, edges), edges).positions();
    }

    /** Positions for every card. Those that have one stay; the rest are arranged below them. */
    public Map<String, Position> complete(Map<String, Position> known, List<String> ids, List<Edge> edges) {
        List<String> missing = ids.stream().filter(id -> !known.containsKey(id)).toList();
        if (missing.isEmpty()) {
            return known;
        }
        int left = known.values().stream().mapToInt(Position::x).min().orElse(0);
        int top = known.values().stream()
                .mapToInt(at -> snap(at.y() + height + ROW_GAP))
                .max()
                .orElse(0);
        Map<String, Position> all = new HashMap<>(known);
        arrange(missing, edges).forEach((id, at) -> all.put(id, at.plus(left, top)));
        return all;
    }

    int columnStep() {
        return snap(width + gap);
    }

    int rowStep() {
        return snap(height + ROW_GAP);
    }

    int snap(double coordinate) {
        return (int) Math.round(coordinate / grid) * grid;
    }
}
