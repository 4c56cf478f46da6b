package dev.isobar.app.canvas.diagram;

import dev.isobar.model.group.GroupOutline;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Which card is in which group. A group that has none of the diagram's cards, or has a card's name, is left out. */
final class GroupTree {
    /** Groups can come from a cluster, where nothing keeps one from containing itself. */
    private static final int DEEPEST = 16;

    private final Map<String, GroupOutline> groups = new LinkedHashMap<>();
    private final Map<String, String> parents = new HashMap<>();
    private final Map<String, List<DiagramCard>> cards = new HashMap<>();
    private final Map<String, List<DiagramWire>> wires = new HashMap<>();

    GroupTree(Diagram diagram, List<GroupOutline> outlines) {
        for (GroupOutline group : outlines) {
            if (!diagram.cards().containsKey(group.id()) && groups.putIfAbsent(group.id(), group) == null) {
                group.members().forEach(member -> parents.putIfAbsent(member, group.id()));
            }
        }
        for (DiagramCard card : diagram.cards().values()) {
            around(card.id())
                    .forEach(group -> cards.computeIfAbsent(group.id(), id -> new ArrayList<>())
                            .add(card));
        }
        for (DiagramWire wire : diagram.links()) {
            Stream.concat(around(wire.id().from()).stream(), around(wire.id().to()).stream())
                    .map(GroupOutline::id)
                    .distinct()
                    .forEach(group -> wires.computeIfAbsent(group, id -> new ArrayList<>())
                            .add(wire));
        }
        groups.keySet().retainAll(cards.keySet());
    }

    Collection<GroupOutline> groups() {
        return groups.values();
    }

    Optional<GroupOutline> group(String id) {
        return Optional.ofNullable(groups.get(id));
    }

    /** At any depth. */
    List<DiagramCard> cardsIn(String group) {
        return cards.getOrDefault(group, List.of());
    }

    /** Those with at least one end in the group. */
    List<DiagramWire> wiresAt(String group) {
        return wires.getOrDefault(group, List.of());
    }

    /** The groups that a card or a group is in, the outermost first. */
    List<GroupOutline> around(String id) {
        List<GroupOutline> path = new ArrayList<>();
        for (GroupOutline next = groups.get(parents.get(id));
                next != null && path.size() < DEEPEST && !path.contains(next);
                next = groups.get(parents.get(next.id()))) {
            path.add(0, next);
        }
        return path;
    }
}
