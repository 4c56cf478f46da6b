package dev.isobar.model.group;

import dev.isobar.model.Component;
import dev.isobar.model.ExpandedUses;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Cards that are kept in a file of their own, to be used many times.
 *
 * @param body its drawing, whose name and parameters are the group's. The uses in it are expanded
 */
public record SavedGroup(Topology body) {
    /** How many saved groups can be inside one another. */
    public static final int MAX_DEPTH = 5;

    private static final Pattern NAME = Pattern.compile("[\\p{L}\\p{N}][\\p{L}\\p{N}_-]{0,39}");

    /** Why a saved group cannot have this name, if it cannot. The name is also that of its file. */
    public static Optional<String> faultInName(String name) {
        return NAME.matcher(name).matches()
                ? Optional.empty()
                : Optional.of(
                        "A saved group's name has up to 40 letters, digits, _ and -, with a letter or digit first");
    }

    public String name() {
        return body.name();
    }

    /** The cards that each use gets. */
    public List<Component> cards() {
        return body.components().stream().filter(card -> !GroupEdge.isOne(card)).toList();
    }

    /** The wires from its input. */
    public List<Wire> entries() {
        return body.wires().stream().filter(wire -> isInput(wire.from())).toList();
    }

    /** What leaves by each of its ports, in the order of the ports. */
    public Map<String, List<Outlet>> outputs() {
        Map<String, List<Outlet>> outputs = new LinkedHashMap<>();
        for (Component card : body.components()) {
            if (card.type().equals(GroupEdge.OUTPUT)) {
                List<Outlet> outlets =
                        outputs.computeIfAbsent(card.written().text(GroupEdge.STREAM), name -> new ArrayList<>());
                body.wires().stream()
                        .filter(wire -> wire.to().equals(card.id()))
                        .forEach(wire -> outlets.add(Outlet.of(wire.id())));
            }
        }
        return outputs;
    }

    /** Whether its file has what belongs to a whole topology, and so would have no effect. */
    public boolean hasSettings() {
        return !body.settings().values().isEmpty() || !body.shared().all().isEmpty();
    }

    public ComponentType.Role role() {
        if (entries().isEmpty()) {
            return ComponentType.Role.SOURCE;
        }
        return outputs().keySet().stream().allMatch(ComponentType.ERRORS_STREAM::equals)
                ? ComponentType.Role.SINK
                : ComponentType.Role.STEP;
    }

    /** The point of its drawing that lies where a use is drawn. */
    Position anchor() {
        return GroupOutline.anchorOf(cards().stream()
                .map(card -> body.uses()
                        .around(card.id())
                        .map(ExpandedUses.Entry::id)
                        .orElse(card.id()))
                .flatMap(id -> Stream.ofNullable(body.positions().get(id))));
    }

    boolean isInput(String card) {
        return body.component(card)
                .filter(found -> found.type().equals(GroupEdge.INPUT))
                .isPresent();
    }
}
