package dev.isobar.model.edit;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.isobar.model.Component;
import dev.isobar.model.Group;
import dev.isobar.model.Grouping;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.group.Outlet;
import dev.isobar.model.group.SavedGroup;
import dev.isobar.model.group.Use;
import dev.isobar.model.group.Uses;
import dev.isobar.model.layout.CardSize;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Turns a drawing's group into a saved group, and the group into its first use. The cards keep their state. */
public final class GroupSaving {
    private static final Set<Property.Kind> NOT_ONE_VALUE = Set.of(Property.Kind.CONDITION, Property.Kind.ARGUMENT);

    private final Topology topology;
    private final Topology drawn;
    private final CheckedTopology checked;
    private final Group group;
    /** What each of the group's cards is called in the saved group. */
    private final Map<String, String> names = new LinkedHashMap<>();

    /** A property that can become a parameter. */
    public record Candidate(String card, Property property, String value) {}

    /** {@code edit} replaces the group by a use of {@code saved}, whose id is {@code use}. */
    public record Result(SavedGroup saved, String use, Edit edit) {}

    public GroupSaving(Topology topology, String id) {
        this.topology = topology;
        drawn = Uses.drawn(topology);
        checked = Checker.check(topology, Bindings.defaults(Path.of("")));
        group = drawn.group(id).orElseThrow();
        String detached = Uses.idIn(id, "");
        for (String card : group.cards()) {
            String inner = card.startsWith(detached) ? card.substring(detached.length()) : card;
            names.put(
                    card,
                    group.cards().contains(inner) || Component.faultInId(inner).isPresent() ? card : inner);
        }
    }

    /** The properties that have one plain value, which the user has set or sees in the form as a default. */
    public List<Candidate> candidates() {
        List<Candidate> found = new ArrayList<>();
        for (Component card : members()) {
            for (Property property : card.type().properties()) {
                if (card.value(property) instanceof Value.Text text
                        && (card.properties().containsKey(property.key()) || showsDefault(card, property))
                        && !NOT_ONE_VALUE.contains(property.kind())
                        && Placeholder.namesIn(text.text()).isEmpty()) {
                    found.add(new Candidate(card.id(), property, text.text()));
                }
            }
        }
        return found;
    }

    /** Not one that follows the card's input or comes from its connection, since a value would take that one's place. */
    private boolean showsDefault(Component card, Property property) {
        return property.fold().isEmpty()
                && !property.fallback().isEmpty()
                && checked.component(card.id())
                        .filter(found -> found.values().applies(property)
                                && !found.inferred().containsKey(property)
                                && !found.comesFromConnection(property, 0))
                        .isPresent();
    }

    /** The parameters that its cards name already. They become the saved group's, with the topology's values as defaults. */
    public Map<String, String> parameters() {
        Map<String, String> parameters = new LinkedHashMap<>();
        Clippings.parametersOf(Topology.empty(group.id()).withComponents(members()))
                .forEach(name -> parameters.put(name, topology.parameters().getOrDefault(name, "")));
        return parameters;
    }

    /** Throws {@link IllegalArgumentException} with the reason if the group cannot be saved. */
    public Result save(String name, List<Candidate> chosen) {
        SavedGroup.faultInName(name).ifPresent(fault -> {
            throw new IllegalArgumentException(fault + ".");
        });
        if (members().stream().anyMatch(GroupEdge::isOne)) {
            throw new IllegalArgumentException("Take the input and output cards out of the group first.");
        }
        Map<String, String> parameters = parameters();
        Map<String, String> values = new HashMap<>();
        parameters.keySet().stream()
                .filter(topology.parameters()::containsKey)
                .forEach(passedOn -> values.put(passedOn, "${" + passedOn + "}"));
        Topology body = Topology.empty(name).withComponents(members());
        for (Candidate candidate : chosen) {
            String parameter = Topology.free(candidate.property().key(), parameters.keySet().stream());
            parameters.put(parameter, candidate.value());
            body = Edits.mapComponent(
                    body,
                    candidate.card(),
                    card -> card.with(candidate.property(), new Value.Text("${" + parameter + "}")));
        }
        Map<String, List<String>> streams = new LinkedHashMap<>();
        members().forEach(card -> streams.put(card.id(), card.streams()));
        Map<String, Outlet> ports =
                Outlet.portsOf(streams, drawn.wires().stream().map(Wire::id).toList());
        SavedGroup saved = new SavedGroup(Uses.expand(withEdges(body.withParameters(parameters), ports)));
        Topology after = replaced(saved, values, ports);
        return new Result(saved, group.id(), new Edit("Save " + group.id(), now -> now.equals(topology) ? after : now));
    }

    private List<Component> members() {
        return drawn.components().stream()
                .filter(card -> names.containsKey(card.id()))
                .toList();
    }

    private String nameOf(String card) {
        return names.getOrDefault(card, card);
    }

    private List<Wire> arriving() {
        return drawn.wires().stream()
                .filter(wire -> names.containsKey(wire.to()) && !names.containsKey(wire.from()))
                .toList();
    }

    private Topology withEdges(Topology body, Map<String, Outlet> ports) {
        List<Component> cards = new ArrayList<>();
        Map<String, Position> positions = new HashMap<>();
        for (Component card : body.components()) {
            cards.add(Use.in(card)
                    .map(use -> use.withoutLastingIds().on(card))
                    .orElse(card)
                    .withId(nameOf(card.id())));
            positions.put(nameOf(card.id()), drawn.positions().getOrDefault(card.id(), new Position(0, 0)));
        }
        int step = CardSize.WIDTH + CardSize.GAP;
        int right = positions.values().stream().mapToInt(Position::x).max().orElse(0) + step;
        String input = Topology.free("input", names.values().stream());
        Outlet entry = new Outlet(input, ComponentType.DEFAULT_STREAM);
        Map<Wire.Id, Wire> wires = new LinkedHashMap<>();
        for (Wire wire : drawn.wires()) {
            if (names.containsKey(wire.to())) {
                Outlet from = names.containsKey(wire.from()) ? new Outlet(nameOf(wire.from()), wire.stream()) : entry;
                wires.putIfAbsent(from.to(nameOf(wire.to())), wire.withId(from.to(nameOf(wire.to()))));
            }
        }
        if (arriving().isEmpty()) {
            cards.stream()
                    .filter(card -> card.type().about().role() != ComponentType.Role.SOURCE
                            && wires.keySet().stream()
                                    .noneMatch(wire -> wire.to().equals(card.id())))
                    .forEach(card -> wires.put(
                            entry.to(card.id()),
                            new Wire(input, entry.stream(), card.id(), Edits.usualGrouping(card))));
        }
        if (wires.keySet().stream().anyMatch(wire -> wire.from().equals(input))) {
            cards.add(
                    0, Component.of(input, GroupEdge.INPUT).with(GroupEdge.FIELDS, new Value.Fields(arrivingFields())));
            positions.put(input, GroupOutline.anchorOf(drawn, group).plus(-step, 0));
        }
        ports.forEach((port, outlet) -> {
            String id = Topology.free("output", cards.stream().map(Component::id));
            cards.add(Component.of(id, GroupEdge.OUTPUT).with(GroupEdge.STREAM, new Value.Text(port)));
            Wire wire = new Wire(nameOf(outlet.card()), outlet.stream(), id, Grouping.SHUFFLE);
            wires.put(wire.id(), wire);
            Position at = new Position(
                    right, requireNonNull(positions.get(wire.from())).y());
            while (isCovered(at, positions.values())) {
                at = at.plus(0, CardSize.HEIGHT + 2 * CardSize.GRID);
            }
            positions.put(id, at);
        });
        return body.withComponents(cards).withWires(List.copyOf(wires.values())).withPositions(positions);
    }

    private static boolean isCovered(Position at, Collection<Position> others) {
        return others.stream().anyMatch(other -> other.x() == at.x() && Math.abs(other.y() - at.y()) < CardSize.HEIGHT);
    }

    private Schema arrivingFields() {

        return topology.wires().stream()
                .filter(wire -> isInside(wire.to()) && !isInside(wire.from()))
                .flatMap(wire -> checked.schema(wire).stream())
                .findFirst()
                .orElse(Schema.EMPTY);
    }

    private boolean isInside(String expanded) {
        return names.containsKey(Uses.drawnId(topology, expanded));
    }

    /** What a card of the expanded topology is called once the group is a use. */
    private String idAfter(String expanded) {
        String owner = Uses.drawnId(topology, expanded);
        return isInside(expanded)
                ? Uses.idIn(group.id(), nameOf(owner) + expanded.substring(owner.length()))
                : expanded;
    }

    private Topology replaced(SavedGroup saved, Map<String, String> values, Map<String, Outlet> ports) {
        Component fresh = Use.cardOf(saved).withId(group.id());
        Use use = Use.in(fresh).orElseThrow().withValues(values);
        Component card = GroupEdits.withOwnState(use.on(fresh), use, topology);
        String place = placeInFile();
        List<Component> cards = drawn.components().stream()
                .filter(other -> !names.containsKey(other.id()) || other.id().equals(place))
                .map(other -> other.id().equals(place) ? card : other)
                .toList();
        Map<Outlet, Outlet> leaving = new HashMap<>();
        ports.forEach((port, outlet) -> leaving.put(outlet, new Outlet(group.id(), port)));
        Map<Wire.Id, Wire> wires = new LinkedHashMap<>();
        for (Wire wire : drawn.wires()) {
            boolean toInside = names.containsKey(wire.to());
            if (!toInside || !names.containsKey(wire.from())) {
                Outlet from = Outlet.of(wire.id());
                Wire.Id id = leaving.getOrDefault(from, from).to(toInside ? group.id() : wire.to());
                wires.putIfAbsent(id, wire.withId(id));
            }
        }
        Map<String, Position> positions = new HashMap<>(drawn.positions());
        positions.keySet().removeAll(names.keySet());
        positions.put(group.id(), GroupOutline.anchorOf(drawn, group));
        Topology after = Uses.expand(GroupEdits.without(drawn, names.keySet())
                .withComponents(cards)
                .withWires(List.copyOf(wires.values()))
                .withPositions(positions));
        after.component(group.id())
                .flatMap(left -> left.type().whyUnavailable())
                .ifPresent(fault -> {
                    throw new IllegalArgumentException(fault + ".");
                });
        checkWires(after);
        Map<String, String> lastingIds = topology.components().stream()
                .filter(before -> isInside(before.id()) && before.mayHaveCheckpoints())
                .collect(toMap(before -> idAfter(before.id()), Component::lastingId));
        return Uses.settled(after.withComponents(after.components().stream()
                .map(inner -> inner.withLastingId(lastingIds.getOrDefault(inner.id(), inner.lastingId())))
                .toList()));
    }

    /**
     * The card whose place the use takes. A state store is borrowed from the first fitting sink in the file, so no card
     * may get ahead of that sink, and it must not fall behind another.
     */
    private String placeInFile() {
        String lender = Uses.drawnId(
                topology, checked.stateStore().map(StoreSettings::lender).orElse(""));
        return drawn.components().stream()
                .map(Component::id)
                .dropWhile(id -> !id.equals(lender))
                .filter(names::containsKey)
                .findFirst()
                .orElseGet(() -> members().get(0).id());
    }

    private void checkWires(Topology after) {
        Map<String, List<Wire>> inputs = after.inputs();
        topology.inputs().forEach((card, before) -> {
            List<Wire> expected = before.stream()
                    .map(wire -> wire.withId(new Wire.Id(idAfter(wire.from()), wire.stream(), idAfter(wire.to()))))
                    .toList();
            if (!expected.equals(inputs.get(idAfter(card)))) {
                throw new IllegalArgumentException(
                        "A saved group has one input, so every wire from outside must reach the"
                                + " same cards with the same grouping. The wires into " + card
                                + " differ. Take it out of the"
                                + " group, or put the cards that feed it in.");
            }
        });
    }
}
