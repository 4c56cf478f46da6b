package dev.isobar.model.layout;

import dev.isobar.model.Position;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import org.eclipse.elk.alg.layered.LayeredLayoutProvider;
import org.eclipse.elk.alg.layered.options.CycleBreakingStrategy;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.data.LayoutMetaDataService;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.EdgeRouting;
import org.eclipse.elk.core.options.PortConstraints;
import org.eclipse.elk.core.options.PortSide;
import org.eclipse.elk.core.util.BasicProgressMonitor;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.ElkPort;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/** ELK's layered layout. A separate class, so that opening a drawing that has positions does not load ELK. */
record Layers(AutoLayout sizes) {
    Map<String, Position> arrange(List<String> ids, List<AutoLayout.Edge> edges) {
        ElkNode graph = emptyGraph();
        Map<String, ElkNode> nodes = new HashMap<>();
        ids.forEach(id -> nodes.put(id, addNode(graph)));
        for (AutoLayout.Edge edge : new LinkedHashSet<>(edges)) {
            ElkNode from = nodes.get(edge.from());
            ElkNode to = nodes.get(edge.to());
            if (from != null && to != null && !edge.from().equals(edge.to())) {
                ElkGraphUtil.createSimpleEdge(
                        from.getPorts().get(1), to.getPorts().get(0));
            }
        }
        new LayeredLayoutProvider().layout(graph, new BasicProgressMonitor());
        Map<String, Position> positions = new HashMap<>();
        nodes.forEach((id, node) -> positions.put(id, new Position(sizes.snap(node.getX()), sizes.snap(node.getY()))));
        return positions;
    }

    private ElkNode emptyGraph() {
        // Its first use registers how ELK's options are copied, which the layout relies on.
        LayoutMetaDataService.getInstance();
        ElkNode graph = ElkGraphUtil.createGraph();
        graph.setProperty(LayeredOptions.DIRECTION, Direction.RIGHT);
        graph.setProperty(LayeredOptions.EDGE_ROUTING, EdgeRouting.POLYLINE);
        graph.setProperty(LayeredOptions.CYCLE_BREAKING_STRATEGY, CycleBreakingStrategy.DEPTH_FIRST);
        graph.setProperty(LayeredOptions.NODE_PLACEMENT_FAVOR_STRAIGHT_EDGES, true);
        graph.setProperty(LayeredOptions.SEPARATE_CONNECTED_COMPONENTS, false);
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, (double) sizes.gap());
        graph.setProperty(LayeredOptions.SPACING_NODE_NODE, (double) AutoLayout.ROW_GAP);
        graph.setProperty(LayeredOptions.SPACING_EDGE_NODE, AutoLayout.ROW_GAP / 2.0);
        return graph;
    }

    private ElkNode addNode(ElkNode graph) {
        ElkNode node = ElkGraphUtil.createNode(graph);
        node.setDimensions(sizes.width(), sizes.height());
        // One port on each side keeps a chain of cards in a straight row.
        node.setProperty(LayeredOptions.PORT_CONSTRAINTS, PortConstraints.FIXED_SIDE);
        for (PortSide side : List.of(PortSide.WEST, PortSide.EAST)) {
            ElkPort port = ElkGraphUtil.createPort(node);
            port.setProperty(LayeredOptions.PORT_SIDE, side);
        }
        return node;
    }
}
