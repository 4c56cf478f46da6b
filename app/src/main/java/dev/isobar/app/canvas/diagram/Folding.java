package dev.isobar.app.canvas.diagram;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.isobar.model.Wire;
import dev.isobar.model.group.GroupOutline;
import dev.isobar.model.group.Outlet;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A diagram as it is <em>shown</em>, with each folded group as one card, or with only the inside of one group. It maps
 * between what is shown and the <em>actual</em> cards and wires. A folded group's card has the group's id on both sides.
 */
public final class Folding {
    public static final String GROUP_ICON = "fth-layers";
    public static final Folding NONE = new Folding(Diagram.EMPTY, List.of(), Optional.empty());

    private final Diagram actual;
    private final GroupTree tree;
    private final Optional<GroupOutline> opened;
    private final Map<String, FoldedCard> folded = new LinkedHashMap<>();
    private final Map<Wire.Id, List<DiagramWire>> wires = new LinkedHashMap<>();
    private final Diagram shown;

    /** {@code open} names the folded group whose inside is shown. It is ignored if there is none such. */
    public Folding(Diagram actual, List<GroupOutline> groups, Optional<String> open) {
        this.actual = actual;
        tree = new GroupTree(actual, groups);
        opened = open.flatMap(tree::group).filter(GroupOutline::folded);
        shown = tree.groups().isEmpty() ? actual : fold();
    }

    private Diagram fold() {
        Map<String, DiagramCard> cards = new LinkedHashMap<>();
        Map<Port, Schema> schemas = new HashMap<>(actual.schemas());
        for (DiagramCard card : actual.cards().values()) {
            shown(card.id()).filter(id -> !cards.containsKey(id)).ifPresent(id -> {
                tree.group(id).ifPresent(group -> folded.put(id, foldedCard(group)));
                cards.put(id, folded.containsKey(id) ? folded.get(id).card() : card);
            });
        }
        folded.forEach((id, group) -> requireNonNull(cards.get(id))
                .ports()
                .forEach(port ->
                        actual(port).map(actual.schemas()::get).ifPresent(schema -> schemas.put(port, schema))));
        for (DiagramWire wire : actual.links()) {
            shown(wire.id())
                    .ifPresent(id ->
                            wires.computeIfAbsent(id, same -> new ArrayList<>()).add(wire));
        }
        List<DiagramWire> links = new ArrayList<>();
        wires.forEach((id, all) -> links.add(new DiagramWire(
                id,
                all.stream().map(DiagramWire::label).distinct().collect(joining(", ")),
                all.stream().flatMap(wire -> wire.marker().stream()).max(Comparator.comparing(Marker::error)),
                all.stream().allMatch(DiagramWire::fused))));
        return Diagram.of(List.copyOf(cards.values()), links)
                .with(opened.isEmpty() ? actual.notes() : List.of(), schemas);
    }

    private FoldedCard foldedCard(GroupOutline group) {
        return new FoldedCard(group, tree.cardsIn(group.id()), tree.wiresAt(group.id()));
    }

    public Diagram shown() {
        return shown;
    }

    /** Every card and wire, in view or not, and the card of each folded group. */
    public Diagram everything() {
        Stream<DiagramCard> groups = tree.groups().stream()
                .filter(GroupOutline::folded)
                .map(group -> foldedCard(group).card());
        return Diagram.of(
                        Stream.concat(groups, actual.cards().values().stream()).toList(), actual.links())
                .with(actual.notes(), actual.schemas());
    }

    public Optional<GroupOutline> opened() {
        return opened;
    }

    /** The groups that are shown as one card. */
    public List<GroupOutline> foldedGroups() {
        return folded.keySet().stream().flatMap(id -> tree.group(id).stream()).toList();
    }

    /** The groups that are shown as a frame around their cards. */
    public List<GroupOutline> framedGroups() {
        return tree.groups().stream()
                .filter(group -> !group.folded() && opened.isEmpty())
                .toList();
    }

    /** The ids of a group's cards, at any depth. */
    public Set<String> cardsIn(String group) {
        return tree.cardsIn(group).stream().map(DiagramCard::id).collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The group to open so that these cards or groups are shown as themselves, or as few as possible are not. */
    public Optional<String> levelOf(List<String> ids) {
        List<List<GroupOutline>> paths = ids.stream().map(tree::around).toList();
        return paths.stream()
                .limit(1)
                .flatMap(List::stream)
                .filter(group -> group.folded() && paths.stream().allMatch(path -> path.contains(group)))
                .map(GroupOutline::id)
                .reduce((outer, inner) -> inner);
    }

    /** The card that shows a card or a group. Empty for one that is outside the group that is open. */
    public Optional<String> shown(String id) {
        List<GroupOutline> path = tree.around(id);
        int level = opened.map(path::indexOf).orElse(-1);
        if (opened.isPresent() && level < 0) {
            return Optional.empty();
        }
        return path.stream()
                .skip(level + 1L)
                .filter(GroupOutline::folded)
                .map(GroupOutline::id)
                .findFirst()
                .or(() -> Optional.of(id));
    }

    /** Empty for a wire that is inside a folded group, or not wholly inside the open one. */
    public Optional<Wire.Id> shown(Wire.Id wire) {
        return shown(wire.from())
                .flatMap(from -> shown(wire.to()).flatMap(to -> {
                    FoldedCard group = folded.get(from);
                    return group == null
                            ? Optional.of(new Wire.Id(from, wire.stream(), to))
                            : group.portOf(Outlet.of(wire))
                                    .filter(port -> !from.equals(to))
                                    .map(port -> new Wire.Id(from, port, to));
                }));
    }

    public Selection shown(Selection selection) {
        return new Selection(
                selection.cards().stream().flatMap(id -> shown(id).stream()).collect(toSet()),
                selection.wires().stream().flatMap(id -> shown(id).stream()).collect(toSet()),
                opened.isEmpty() ? selection.notes() : Set.of());
    }

    /** The wires at a use's port are one drawn wire, so the first stands for them all. */
    public Selection actual(Selection picked) {
        return new Selection(
                picked.cards(),
                picked.wires().stream()
                        .flatMap(id -> wires.containsKey(id) && (isPlainGroup(id.from()) || isPlainGroup(id.to()))
                                ? wires.get(id).stream().map(DiagramWire::id)
                                : Stream.of(actual(id)))
                        .collect(toSet()),
                picked.notes());
    }

    /** For a wire that is shown, or one that the user is about to draw. */
    public Wire.Id actual(Wire.Id wire) {
        if (wires.containsKey(wire)) {
            return wires.get(wire).get(0).id();
        }
        Port start = Port.startOf(wire);
        Port end = Port.input(wire.to());
        return actual(start).orElse(start).wireTo(actual(end).orElse(end));
    }

    private Optional<Port> actual(Port port) {
        return Optional.ofNullable(folded.get(port.card()))
                .flatMap(group -> port.isInput()
                        ? group.entry().map(Port::input)
                        : group.outlets(port.stream().orElseThrow()).stream()
                                .findFirst()
                                .map(outlet -> Port.output(outlet.card(), outlet.stream())));
    }

    private boolean isPlainGroup(String id) {
        return folded.containsKey(id) && !folded.get(id).isUse();
    }
}
