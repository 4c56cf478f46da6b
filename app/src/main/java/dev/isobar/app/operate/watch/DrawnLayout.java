package dev.isobar.app.operate.watch;

import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where the cards of a topology that Isobar built were drawn, and their types. Empty for any other topology. */
record DrawnLayout(Map<String, Position> positions, Map<String, ComponentType.About> types) {
    static final DrawnLayout NONE = new DrawnLayout(Map.of(), Map.of());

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
        drawing.map(Topology::positions)
                .filter(drawn -> drawn.keySet().containsAll(positions.keySet()))
                .ifPresent(positions::putAll);
        return new DrawnLayout(positions, types);
    }
}
