package dev.isobar.model.edit;

import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Component;
import dev.isobar.model.ExpandedUses;
import dev.isobar.model.Group;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.group.GroupLayout;
import dev.isobar.model.group.Outlet;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Changes to a drawing's groups, and to its uses of saved groups. */
public final class GroupEdits {
    private GroupEdits() {}

    /** Makes a folded group. A group among {@code ids} is dissolved into the new one, and a card leaves its own. */
    public static Edit group(String id, Set<String> ids) {
        return Edits.onDrawing("Group", drawn -> {
            Set<String> members = cardsOf(drawn, ids);
            List<String> cards = drawn.components().stream()
                    .map(Component::id)
                    .filter(members::contains)
                    .toList();
            if (cards.isEmpty() || drawn.hasId(id)) {
                return drawn;
            }
            Topology rest = without(drawn, members);
            return rest.withGroups(Edits.plus(rest.groups(), new Group(id, cards, true)));
        });
    }

    public static Edit ungroup(String id) {
        return setFolded(id, false)
                .then(new Edit(
                        "",
                        topology -> topology.withGroups(topology.groups().stream()
                                .filter(group -> !group.id().equals(id))
                                .toList())))
                .named("Ungroup " + id);
    }

    /** Unfolding moves other cards aside where the group's would cover them. */
    public static Edit setFolded(String id, boolean folded) {
        return Edits.onDrawing(
                (folded ? "Fold " : "Unfold ") + id,
                drawn -> drawn.group(id)
                        .filter(group -> group.folded() != folded)
                        .map(group -> map(
                                folded ? drawn : GroupLayout.withRoomFor(drawn, group),
                                other -> other.equals(group) ? new Group(id, group.cards(), folded) : other))
                        .orElse(drawn));
    }

    /** No value makes the use follow the saved group's default. */
    public static Edit setValue(String id, String parameter, Optional<String> value) {
        return Edits.onDrawing(
                "Change " + parameter,
                drawn -> Edits.mapComponent(
                        drawn,
                        id,
                        card -> Use.in(card)
                                .map(use -> {
                                    Map<String, String> values = new HashMap<>(use.values());
                                    values.compute(parameter, (name, before) -> value.orElse(null));
                                    return use.withValues(values).on(card);
                                })
                                .orElse(card)));
    }

    /**
     * Turns a use into a group of ordinary cards, which keep their names and their state. If the use is in a group, they
     * take its place there.
     */
    public static Edit detach(String id) {
        return new Edit(
                "Detach " + id,
                topology -> topology.uses()
                        .named(id)
                        .map(use -> detach(topology, use))
                        .orElse(topology));
    }

    private static Topology detach(Topology topology, ExpandedUses.Entry use) {
        ExpandedUses uses = topology.uses();
        Map<Wire.Id, Wire> atOtherUses = new LinkedHashMap<>();
        Topology alone = topology.withUses(new ExpandedUses(
                uses.all().stream().filter(other -> !other.equals(use)).toList(), uses.wires()));
        for (Wire wire : uses.wires()) {
            if (alone.uses().named(wire.to()).isPresent()) {
                // Other wires are found again among the expanded ones.
                outletsOf(use, wire)
                        .forEach(from -> atOtherUses.putIfAbsent(from.to(wire.to()), wire.withId(from.to(wire.to()))));
            }
        }
        Map<String, Position> positions = new HashMap<>(topology.positions());
        positions.keySet().removeIf(id -> !alone.hasId(id));
        Topology drawn = Uses.drawn(alone.withPositions(positions)
                .withUses(new ExpandedUses(alone.uses().all(), List.copyOf(atOtherUses.values()))));
        Optional<Group> around = drawn.groupAround(use.id());
        if (around.isEmpty()) {
            return Uses.expand(drawn.withGroups(Edits.plus(drawn.groups(), new Group(use.id(), use.cards(), true))));
        }
        Topology regrouped = map(
                drawn,
                group -> group.withCards(group.cards().stream()
                        .flatMap(card -> card.equals(use.id()) ? use.cards().stream() : Stream.of(card))
                        .toList()));
        return Uses.expand(
                around.get().folded()
                        ? regrouped
                        : GroupLayout.withRoomFor(regrouped, new Group(use.id(), use.cards(), false)));
    }

    private static Stream<Outlet> outletsOf(ExpandedUses.Entry use, Wire wire) {
        return wire.from().equals(use.id())
                ? Use.in(use.drawn())
                        .flatMap(Use::saved)
                        .orElseThrow()
                        .outputs()
                        .getOrDefault(wire.stream(), List.of())
                        .stream()
                        .map(outlet -> new Outlet(Uses.idIn(use.id(), outlet.card()), outlet.stream()))
                : Stream.of(Outlet.of(wire.id()));
    }

    /** Why a field cannot be renamed, where a card that belongs to a saved group would have to follow. */
    static Optional<String> obstacle(Topology topology, Edit rename, String field) {
        if (topology.uses().all().isEmpty()) {
            return Optional.empty();
        }
        Topology wanted = rename.apply(topology);
        Topology kept = Uses.settled(wanted);
        Set<Wire> wires = Set.copyOf(kept.wires());
        return Stream.concat(
                        wanted.components().stream()
                                .filter(card -> !kept.components().contains(card))
                                .map(Component::id),
                        wanted.wires().stream()
                                .filter(wire -> !wires.contains(wire))
                                .map(Wire::to))
                .flatMap(card -> topology.uses().around(card).flatMap(use -> Use.in(use.drawn())).stream()
                        .map(use -> card + " needs the name " + field + ", and belongs to the saved group "
                                + use.group() + ". Change that group first, or detach " + Uses.drawnId(topology, card)))
                .findFirst();
    }

    /** These ids, with each group's replaced by those of its cards. */
    public static Set<String> cardsOf(Topology topology, Set<String> ids) {
        return ids.stream()
                .flatMap(id -> topology.group(id).map(Group::cards).orElse(List.of(id)).stream())
                .collect(toSet());
    }

    /** With these cards in no group. A group ends with its last card. */
    static Topology without(Topology topology, Set<String> cards) {
        return topology.withGroups(topology.groups().stream()
                .map(group -> group.withCards(group.cards().stream()
                        .filter(card -> !cards.contains(card))
                        .toList()))
                .filter(group -> !group.cards().isEmpty())
                .toList());
    }

    static Topology map(Topology topology, UnaryOperator<Group> change) {
        return topology.withGroups(topology.groups().stream().map(change).toList());
    }

    /** The use with a lasting id from which its cards get none that the expanded topology has. */
    static Component withOwnState(Component card, Use use, Topology topology) {
        List<String> taken = Stream.concat(
                        topology.components().stream(),
                        topology.uses().all().stream().map(ExpandedUses.Entry::drawn))
                .map(Component::lastingId)
                .toList();
        boolean isCopy = use.own().values().stream().anyMatch(own -> taken.contains(own.lastingId()));
        return (isCopy ? use.withoutLastingIds().on(card) : card)
                .withLastingId(Topology.free(card.lastingId(), Topology.withPrefixes(taken.stream())));
    }
}
