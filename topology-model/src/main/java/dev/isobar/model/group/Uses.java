package dev.isobar.model.group;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Component;
import dev.isobar.model.ExpandedUses;
import dev.isobar.model.Grouping;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Goes between the two forms of a topology. As <em>drawn</em>, and in its file, a use of a saved group is one card.
 * <em>Expanded</em>, which is how everything else sees a topology, it is the saved group's cards.
 */
public final class Uses {
    /** How many cards the uses of one drawing can become. */
    public static final int MAX_CARDS = 2_000;

    private Uses() {}

    /** The id that a saved group's card has in a use. */
    public static String idIn(String use, String card) {
        return use + "." + card;
    }

    /** Makes a change to the drawn form of a topology, and expands the result. */
    public static Topology asDrawn(Topology topology, UnaryOperator<Topology> change) {
        return expand(change.apply(drawn(topology)));
    }

    /** Without the changes to the cards of uses that a file cannot hold. */
    public static Topology settled(Topology topology) {
        return asDrawn(topology, same -> same);
    }

    /** The card that stands for a use, whether or not it could be expanded. */
    public static Optional<Component> named(Topology topology, String id) {
        return topology.uses()
                .named(id)
                .map(ExpandedUses.Entry::drawn)
                .or(() -> topology.component(id)
                        .filter(card -> card.type() instanceof Use
                                && topology.uses().around(id).isEmpty()));
    }

    /** The use that a card came from, or else the card itself. */
    public static String drawnId(Topology topology, String card) {
        return topology.uses().around(card).map(ExpandedUses.Entry::id).orElse(card);
    }

    /** The drawn wire that a wire at the edge of a use stands for. Empty for one that is inside a use. */
    public static Optional<Wire.Id> drawnWire(Topology topology, Wire.Id wire) {
        String to = drawnId(topology, wire.to());
        Optional<Expansion> from = topology.uses().around(wire.from()).map(use -> Expansion.of(use.drawn()));
        if (from.isEmpty()) {
            return Optional.of(Outlet.of(wire).to(to));
        }
        String use = from.get().drawn().id();
        Set<Wire.Id> drawn = topology.uses().wires().stream().map(Wire::id).collect(toSet());
        return from.get().saved().outputs().keySet().stream()
                .filter(port -> from.get().outlets(port).contains(Outlet.of(wire)))
                .map(port -> new Wire.Id(use, port, to))
                .filter(id -> drawn.contains(id) || !use.equals(to) || wire.to().equals(to))
                .min(Comparator.comparing(id -> !drawn.contains(id)));
    }

    /** Changes each use that is drawn in the topology. */
    public static Topology map(Topology topology, UnaryOperator<Use> change) {
        return asDrawn(
                topology,
                drawn -> drawn.withComponents(drawn.components().stream()
                        .map(card -> Use.in(card)
                                .map(use -> change.apply(use).on(card))
                                .orElse(card))
                        .toList()));
    }

    /** Changes the drawing of each saved group that the topology uses itself. */
    public static Topology mapSaved(Topology topology, UnaryOperator<Topology> change) {
        Map<String, SavedGroup> changed = new HashMap<>();
        return map(
                topology,
                use -> use.saved()
                        .map(saved -> use.of(changed.computeIfAbsent(
                                saved.name(), name -> new SavedGroup(change.apply(saved.body())))))
                        .orElse(use));
    }

    /** The saved groups that a topology uses at any depth, by name, each after those that it uses. */
    public static Map<String, SavedGroup> savedIn(Topology topology) {
        Map<String, SavedGroup> found = new LinkedHashMap<>();
        collect(topology, found);
        return found;
    }

    private static void collect(Topology topology, Map<String, SavedGroup> found) {
        Stream.concat(topology.uses().all().stream().map(ExpandedUses.Entry::drawn), topology.components().stream())
                .flatMap(card -> Use.in(card).flatMap(Use::saved).stream())
                .forEach(saved -> {
                    if (!found.containsKey(saved.name())) {
                        collect(saved.body(), found);
                        found.putIfAbsent(saved.name(), saved);
                    }
                });
    }

    public static boolean areIn(Topology topology) {
        return !topology.uses().all().isEmpty()
                || topology.components().stream().anyMatch(card -> card.type() instanceof Use);
    }

    /** The drawn form of a topology in either form. */
    public static Topology drawn(Topology topology) {
        ExpandedUses uses = topology.uses();
        if (uses.all().isEmpty()) {
            return topology;
        }
        Map<String, Component> now = topology.components().stream().collect(toMap(Component::id, card -> card));
        Map<String, String> owners = new HashMap<>();
        Map<String, Component> standIns = new HashMap<>();
        for (ExpandedUses.Entry use : uses.all()) {
            use.cards().forEach(card -> owners.put(card, use.id()));
            standIns.put(use.id(), Expansion.of(use.drawn()).keeping(now));
        }
        Map<String, Component> cards = new LinkedHashMap<>();
        for (Component card : topology.components()) {
            String id = owners.getOrDefault(card.id(), card.id());
            cards.putIfAbsent(id, standIns.getOrDefault(id, card));
        }
        Map<Wire.Id, Wire> wires = new LinkedHashMap<>();
        for (Wire wire : topology.wires()) {
            if (!owners.containsKey(wire.to())) {
                (owners.containsKey(wire.from()) ? drawnWire(topology, wire.id()) : Optional.of(wire.id()))
                        .ifPresent(id -> wires.putIfAbsent(id, wire.withId(id)));
            }
        }
        uses.wires().stream()
                .filter(wire -> cards.containsKey(wire.to()))
                .forEach(wire -> wires.putIfAbsent(wire.id(), wire));
        Map<String, Position> positions = new HashMap<>(topology.positions());
        positions.keySet().retainAll(cards.keySet());
        return topology.withUses(ExpandedUses.NONE)
                .withComponents(List.copyOf(cards.values()))
                .withWires(List.copyOf(wires.values()))
                .withPositions(positions);
    }

    /** The expanded form of a drawn topology. A use that cannot be expanded stays one card, which has the reason. */
    public static Topology expand(Topology drawn) {
        if (drawn.components().stream().noneMatch(card -> card.type() instanceof Use)) {
            return drawn;
        }
        Set<String> taken = new HashSet<>();
        drawn.components().forEach(card -> taken.add(card.id()));
        drawn.groups().forEach(group -> taken.add(group.id()));
        int room = MAX_CARDS;
        Map<String, Expansion> expanded = new LinkedHashMap<>();
        List<ExpandedUses.Entry> entries = new ArrayList<>();
        List<Component> cards = new ArrayList<>();
        Map<String, Position> positions = new HashMap<>(drawn.positions());
        for (Component card : drawn.components()) {
            if (!(card.type() instanceof Use use)) {
                cards.add(card);
            } else if (use.saved().isEmpty()) {
                cards.add(unexpanded(card, use, use.fault(), drawn));
            } else {
                Expansion expansion = Expansion.of(use.withFault("", List.of()).on(card));
                try {
                    List<Component> inner = cardsOf(expansion, drawn, taken, room);
                    List<String> ids = inner.stream().map(Component::id).toList();
                    room -= inner.size();
                    taken.addAll(ids);
                    cards.addAll(inner);
                    expanded.put(card.id(), expansion);
                    entries.add(new ExpandedUses.Entry(expansion.drawn(), ids));
                    Optional.ofNullable(drawn.positions().get(card.id()))
                            .ifPresent(at -> positions.putAll(expansion.positions(at)));
                } catch (IllegalArgumentException refusal) {
                    cards.add(unexpanded(card, use, String.valueOf(refusal.getMessage()), drawn));
                }
            }
        }
        List<Wire> atUses = drawn.wires().stream()
                .filter(wire -> expanded.containsKey(wire.from()) || expanded.containsKey(wire.to()))
                // The saved group says how its input is grouped.
                .map(wire -> expanded.containsKey(wire.to())
                        ? wire.withGrouping(Grouping.SHUFFLE).withFusible(true)
                        : wire)
                .toList();
        return drawn.withComponents(cards)
                .withWires(wires(drawn, expanded))
                .withPositions(positions)
                .withUses(new ExpandedUses(entries, atUses));
    }

    private static List<Component> cardsOf(Expansion use, Topology drawn, Set<String> taken, int room) {
        if (use.saved().cards().size() > room) {
            throw new IllegalArgumentException(String.format(
                    Locale.ROOT, "The uses of saved groups in one drawing can have at most %,d cards", MAX_CARDS));
        }
        List<Component> cards = use.cards();
        drawn.wires().forEach(use::checkPortOf);
        for (Component card : cards) {
            if (taken.contains(card.id())) {
                throw new IllegalArgumentException(
                        "One of its cards would be named " + card.id() + ", and that name is taken. Rename this use");
            }
        }
        return cards;
    }

    private static Component unexpanded(Component card, Use use, String fault, Topology drawn) {
        List<String> wired = drawn.wires().stream()
                .filter(wire -> wire.from().equals(card.id()))
                .map(Wire::stream)
                .distinct()
                .toList();
        return use.withFault(fault, wired).on(card);
    }

    private static List<Wire> wires(Topology drawn, Map<String, Expansion> expanded) {
        Function<Wire, Stream<Outlet>> starts = wire -> Optional.ofNullable(expanded.get(wire.from()))
                .map(use -> use.outlets(wire.stream()).stream())
                .orElseGet(() -> Stream.of(Outlet.of(wire.id())));
        Map<Wire.Id, Wire> wires = new LinkedHashMap<>();
        drawn.wires().stream()
                .filter(wire -> !expanded.containsKey(wire.to()))
                .flatMap(wire -> starts.apply(wire).map(from -> wire.withId(from.to(wire.to()))))
                .forEach(wire -> wires.putIfAbsent(wire.id(), wire));
        Map<String, List<Wire>> inputs = drawn.inputs();
        expanded.forEach((id, use) -> use.wires(inputs.getOrDefault(id, List.of()).stream()
                        .flatMap(starts)
                        .toList())
                .forEach(wire -> wires.putIfAbsent(wire.id(), wire)));
        return List.copyOf(wires.values());
    }
}
