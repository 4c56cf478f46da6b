package dev.isobar.model.group;

import dev.isobar.model.ExpandedUses;
import dev.isobar.model.Group;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What a view needs to show a group, or a use of a saved group, as one card.
 *
 * @param savedGroup the name of the saved group, for a use
 * @param members the ids of the cards and the groups that are directly in it
 * @param outputs the ports of a use. A group that has none gets them from its wires
 * @param values a use's parameters
 */
public record GroupOutline(
        String id,
        Optional<String> savedGroup,
        List<String> members,
        boolean folded,
        Map<String, List<Outlet>> outputs,
        Map<String, String> values) {
    private static final Position ORIGIN = new Position(0, 0);

    public GroupOutline {
        members = List.copyOf(members);
        outputs = Collections.unmodifiableMap(new LinkedHashMap<>(outputs));
        values = Collections.unmodifiableMap(new LinkedHashMap<>(values));
    }

    /** Those of an expanded topology, at every depth. */
    public static List<GroupOutline> of(Topology topology) {
        List<GroupOutline> outlines = new ArrayList<>();
        for (Group group : topology.groups()) {
            outlines.add(
                    new GroupOutline(group.id(), Optional.empty(), group.cards(), group.folded(), Map.of(), Map.of()));
        }
        addUses(topology, id -> id, outlines);
        return outlines;
    }

    public static Optional<GroupOutline> named(Topology topology, String id) {
        return of(topology).stream().filter(group -> group.id.equals(id)).findFirst();
    }

    public GroupOutline withFolded(boolean newFolded) {
        return new GroupOutline(id, savedGroup, members, newFolded, outputs, values);
    }

    /** What one of its cards is called in the saved group. */
    public String nameOf(String card) {
        String prefix = Uses.idIn(id, "");
        return card.startsWith(prefix) ? card.substring(prefix.length()) : card;
    }

    /** A folded group takes the place of its leftmost card, where it covers no other. */
    public static Position anchorOf(Topology topology, Group group) {
        return anchorOf(group.cards().stream()
                .flatMap(card -> Stream.ofNullable(topology.positions().get(card))));
    }

    public static Position anchorOf(Stream<Position> cards) {
        return cards.min(Comparator.comparingInt(Position::x).thenComparingInt(Position::y))
                .orElse(ORIGIN);
    }

    private static void addUses(Topology within, UnaryOperator<String> fullId, List<GroupOutline> outlines) {

        for (ExpandedUses.Entry entry : within.uses().all()) {
            Expansion use = Expansion.of(entry.drawn());
            String id = fullId.apply(entry.id());
            Topology body = use.saved().body();
            Map<String, List<Outlet>> outputs = use.saved().outputs();
            outputs.replaceAll((port, outlets) -> outlets.stream()
                    .map(outlet -> new Outlet(Uses.idIn(id, outlet.card()), outlet.stream()))
                    .toList());
            outlines.add(new GroupOutline(
                    id,
                    Optional.of(use.saved().name()),
                    use.saved().cards().stream()
                            .map(card -> Uses.idIn(id, Uses.drawnId(body, card.id())))
                            .distinct()
                            .toList(),
                    true,
                    outputs,
                    use.use().parameters()));
            addUses(body, inner -> Uses.idIn(id, inner), outlines);
        }
    }
}
