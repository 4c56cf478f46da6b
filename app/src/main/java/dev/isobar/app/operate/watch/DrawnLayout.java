package dev.isobar.app.operate.watch;

import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.group.GroupOutline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the cards of a topology that Isobar built were drawn, their types and groups, and the groupings that Storm knows only as custom. Empty for any other topology. */
record DrawnLayout(
        Map<String, Position> positions,
        Map<String, ComponentType.About> types,
        Map<Wire.Id, String> groupings,
        List<GroupOutline> groups) {
    static final DrawnLayout NONE = new DrawnLayout(Map.of(), Map.of(), Map.of(), List.of());

    /**
     * The positions of the open drawing, if there is one, override the plan's, since that is the layout the user knows.
     */
    static DrawnLayout of(TopologyConfig config, Optional<Topology> drawing) {
        Map<String, Position> positions = new HashMap<>();
        Map<String, ComponentType.About> types = new HashMap<>();
        for (Plan.Card card :
                config.plan().flatMap(Plan::parse).map(Plan::cards).orElse(List.of())) {
            Optional.ofNullable(card.position())
                    .ifPresent(at -> positions.put(card.id(), new Position(at.x(), at.y())));
            Catalog.BUILT_IN.find(card.type()).ifPresent(type -> types.put(card.id(), type.about()));
        }
        drawing.map(Topology::components).orElse(List.of()).stream()
                .filter(card -> card.type().origin() == CodeOrigin.LIBRARY)
                .forEach(card -> types.put(card.id(), card.type().about()));
        Optional<Topology> current =
                drawing.filter(drawn -> drawn.positions().keySet().containsAll(positions.keySet()));
        current.map(Topology::positions).ifPresent(positions::putAll);
        Map<Wire.Id, String> groupings = new HashMap<>();
        drawing.map(Topology::wires).orElse(List.of()).stream()
                .filter(wire -> config.plan().isPresent())
                .forEach(wire -> groupings.put(wire.id(), wire.grouping().label()));
        // The plan says what runs, and the drawing may have changed since.
        for (Plan.Regrouped wire :
                config.plan().flatMap(Plan::parse).map(Plan::regrouped).orElse(List.of())) {
            groupings.put(
                    new Wire.Id(wire.from(), wire.stream(), wire.to()),
                    wire.grouping() + (wire.fields().isEmpty() ? "" : ": " + String.join(", ", wire.fields())));
        }
        return new DrawnLayout(
                positions, types, groupings, current.map(GroupOutline::of).orElseGet(() -> groupsIn(config)));
    }

    private static List<GroupOutline> groupsIn(TopologyConfig config) {
        return config.plan().flatMap(Plan::parse).map(Plan::groups).orElse(List.of()).stream()
                .map(group -> new GroupOutline(
                        group.id(),
                        Optional.ofNullable(group.savedGroup()),
                        group.members(),
                        group.folded(),
                        Map.of(),
                        Map.of()))
                .toList();
    }

    String label(Wire.Id wire, GroupingReading inStorm) {
        return inStorm.kind() == GroupingReading.Kind.CUSTOM
                ? groupings.getOrDefault(wire, inStorm.label())
                : inStorm.label();
    }
}
