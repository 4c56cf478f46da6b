package dev.isobar.model.edit;

import dev.isobar.model.Position;
import dev.isobar.model.group.GroupOutline;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Ways to tidy cards of one size. */
public enum Arrangement {
    /** Level with the leftmost. */
    ROW("Align in a Row", 2),
    /** Below the topmost. */
    COLUMN("Align in a Column", 2),
    /** Even steps from the leftmost to the rightmost. */
    ACROSS("Distribute Horizontally", 3),
    DOWN("Distribute Vertically", 3);

    private final String label;
    private final int fewest;

    Arrangement(String label, int fewest) {
        this.label = label;
        this.fewest = fewest;
    }

    public String label() {
        return label;
    }

    /** The number of cards below which the arrangement does nothing. */
    public int fewest() {
        return fewest;
    }

    public Edit of(Set<String> ids) {
        return new Edit(label, topology -> {
            Map<String, Position> positions = new HashMap<>(topology.positions());
            topology.groups().forEach(group -> positions.put(group.id(), GroupOutline.anchorOf(topology, group)));
            positions.keySet().retainAll(ids);
            return positions.size() < fewest
                    ? topology
                    : Edits.move(arrange(positions)).apply(topology);
        });
    }

    private Map<String, Position> arrange(Map<String, Position> positions) {
        ToIntFunction<Position> along = this == ROW || this == ACROSS ? Position::x : Position::y;
        List<Map.Entry<String, Position>> cards = positions.entrySet().stream()
                .sorted(Map.Entry.<String, Position>comparingByValue(Comparator.comparingInt(along))
                        .thenComparing(Map.Entry::getKey))
                .toList();
        Position first = cards.get(0).getValue();
        double span = along.applyAsInt(cards.get(cards.size() - 1).getValue()) - along.applyAsInt(first);
        Map<String, Position> arranged = new HashMap<>();
        for (Map.Entry<String, Position> card : cards) {
            Position at = card.getValue();
            int step = (int) Math.round(span * arranged.size() / (cards.size() - 1));
            arranged.put(
                    card.getKey(),
                    switch (this) {
                        case ROW -> new Position(at.x(), first.y());
                        case COLUMN -> new Position(first.x(), at.y());
                        case ACROSS -> new Position(first.x() + step, at.y());
                        case DOWN -> new Position(at.x(), first.y() + step);
                    });
        }
        return arranged;
    }
}
