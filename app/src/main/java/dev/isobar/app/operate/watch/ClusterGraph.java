package dev.isobar.app.operate.watch;

import static java.util.stream.Collectors.groupingBy;

import dev.isobar.app.canvas.diagram.Diagram;
import dev.isobar.app.canvas.diagram.DiagramCard;
import dev.isobar.app.canvas.diagram.DiagramWire;
import dev.isobar.app.operate.monitor.LiveFigures;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.model.Position;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.layout.AutoLayout;
import dev.isobar.model.layout.CardSize;
import dev.isobar.workflows.compiled.FrameworkComponents;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The shape of a running topology: what its layout depends on. */
record ClusterGraph(List<String> ids, List<AutoLayout.Edge> edges) {
    static final ClusterGraph EMPTY = new ClusterGraph(List.of(), List.of());

    static ClusterGraph of(LiveTopology live) {
        return new ClusterGraph(
                live.components().stream().map(LiveComponent::id).toList(),
                wires(live)
                        .map(LiveFigures::idOf)
                        .map(wire -> new AutoLayout.Edge(wire.from(), wire.to()))
                        .toList());
    }

    /** Blocks. */
    Map<String, Position> layOut(DrawnLayout drawn) {
        return drawn.positions().keySet().containsAll(ids) ? drawn.positions() : CardSize.LAYOUT.arrange(ids, edges);
    }

    /** A component that has no position yet is left out. */
    static Diagram draw(LiveTopology live, Map<String, Position> positions, DrawnLayout drawn) {
        Chains chains = Chains.of(live.reading().config());
        boolean trident = FrameworkComponents.isTrident(positions.keySet());
        // Ports are in the order of their targets, from the top, so that their wires do not cross.
        Map<String, List<String>> streams = wires(live)
                .map(LiveWire::wire)
                .sorted(Comparator.comparingInt(wire ->
                        positions.getOrDefault(wire.to(), new Position(0, 0)).y()))
                .map(wire -> wire.from())
                .distinct()
                .collect(groupingBy(StreamId::component, Collectors.mapping(StreamId::stream, Collectors.toList())));
        List<DiagramCard> cards = new ArrayList<>();
        for (LiveComponent component : live.components()) {
            Position at = positions.get(component.id());
            if (at != null) {
                cards.add(
                        card(component.reading(), trident, at, drawn, streams.getOrDefault(component.id(), List.of())));
            }
        }
        List<DiagramWire> wires = wires(live)
                .map(wire -> new DiagramWire(
                        LiveFigures.idOf(wire),
                        drawn.label(LiveFigures.idOf(wire), wire.wire().grouping()),
                        Optional.empty(),
                        chains.fuses(wire.wire())))
                .toList();
        return Diagram.of(cards, wires);
    }

    private static Stream<LiveWire> wires(LiveTopology live) {
        return live.wires().stream()
                .filter(wire -> !FrameworkComponents.isSignal(wire.wire().from()));
    }

    private static DiagramCard card(
            ComponentReading reading, boolean trident, Position at, DrawnLayout drawn, List<String> streams) {
        boolean spout = reading.kind() == ComponentKind.SPOUT;
        ComponentType.Role role = spout
                ? ComponentType.Role.SOURCE
                : streams.isEmpty() ? ComponentType.Role.SINK : ComponentType.Role.STEP;
        Optional<ComponentType.About> type = Optional.ofNullable(drawn.types().get(reading.id()));
        return new DiagramCard(
                reading.id(),
                at,
                role,
                type.map(ComponentType.About::icon).orElse(spout ? "fth-droplet" : "fth-zap"),
                type.map(ComponentType.About::name)
                        .or(() -> FrameworkComponents.kind(reading.id(), trident))
                        .orElse(spout ? "Spout" : "Bolt"),
                reading.executors(),
                "",
                "",
                streams,
                Optional.empty(),
                Optional.empty());
    }
}
