package dev.isobar.model.group;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Component;
import dev.isobar.model.Group;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.layout.AutoLayout;
import dev.isobar.model.layout.CardSize;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Places the cards of a drawing in which a folded group, or a use of a saved group, takes the room of one card. */
public final class GroupLayout {
    private GroupLayout() {}

    /** Gives a position to each card that has none. */
    public static Topology complete(Topology topology, AutoLayout layout) {
        Topology drawn = Uses.drawn(topology);
        if (drawn.components().stream().allMatch(card -> drawn.positions().containsKey(card.id()))) {
            return topology;
        }
        List<Group> folded = drawn.groups().stream().filter(Group::folded).toList();
        Map<String, String> shownAs = new HashMap<>();
        Map<String, Position> known = new HashMap<>(drawn.positions());
        for (Group group : folded) {
            group.cards().forEach(card -> shownAs.put(card, group.id()));
            if (known.keySet().removeAll(group.cards())) {
                known.put(group.id(), GroupOutline.anchorOf(drawn, group));
            }
        }
        UnaryOperator<String> shown = id -> shownAs.getOrDefault(id, id);
        Map<String, Position> positions = new HashMap<>(layout.complete(
                known,
                drawn.components().stream()
                        .map(Component::id)
                        .map(shown)
                        .distinct()
                        .toList(),
                drawn.wires().stream()
                        .filter(wire -> !shownAs.containsKey(wire.to())
                                || !shown.apply(wire.from()).equals(shown.apply(wire.to())))
                        .map(wire -> new AutoLayout.Edge(shown.apply(wire.from()), shown.apply(wire.to())))
                        .toList()));
        List<AutoLayout.Edge> edges = drawn.wires().stream()
                .map(wire -> new AutoLayout.Edge(wire.from(), wire.to()))
                .toList();
        for (Group group : folded) {
            Map<String, Position> placed = new HashMap<>(drawn.positions());
            placed.keySet().retainAll(group.cards());
            Map<String, Position> inside = layout.complete(placed, group.cards(), edges);
            Position anchor = GroupOutline.anchorOf(inside.values().stream());
            Position at = requireNonNull(positions.remove(group.id()));
            inside.forEach((id, place) -> positions.put(id, place.plus(at.x() - anchor.x(), at.y() - anchor.y())));
        }
        return Uses.asDrawn(topology, same -> same.withPositions(positions));
    }

    /** Moves the other cards aside, as far as it takes for the cards of a group to cover none of them. */
    public static Topology withRoomFor(Topology drawn, Group group) {
        Position anchor = GroupOutline.anchorOf(drawn, group);
        List<Position> inside = group.cards().stream()
                .flatMap(card -> Stream.ofNullable(drawn.positions().get(card)))
                .toList();
        int right = inside.stream().mapToInt(Position::x).max().orElse(anchor.x());
        int top = inside.stream().mapToInt(Position::y).min().orElse(anchor.y());
        int bottom = inside.stream().mapToInt(Position::y).max().orElse(anchor.y());
        // A card in a folded group goes where the group's one card goes.
        Map<String, Position> others = new HashMap<>(drawn.positions());
        drawn.groups().stream()
                .filter(Group::folded)
                .forEach(other -> other.cards().forEach(card -> others.put(card, GroupOutline.anchorOf(drawn, other))));
        others.keySet().removeAll(group.cards());
        if (others.values().stream()
                .noneMatch(at -> inside.stream()
                        .anyMatch(own -> Math.abs(own.x() - at.x()) < CardSize.WIDTH
                                && Math.abs(own.y() - at.y()) < CardSize.HEIGHT))) {
            return drawn;
        }
        Map<String, Position> moved = new HashMap<>(drawn.positions());
        others.forEach((id, at) -> {
            boolean inColumn = Math.abs(at.x() - anchor.x()) < CardSize.WIDTH;
            int dx = !inColumn && at.x() > anchor.x() ? right - anchor.x() : 0;
            int dy = inColumn ? (at.y() < anchor.y() ? top : bottom) - anchor.y() : 0;
            moved.computeIfPresent(id, (same, place) -> place.plus(dx, dy));
        });
        return drawn.withPositions(moved);
    }
}
