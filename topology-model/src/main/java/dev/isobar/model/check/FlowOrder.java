package dev.isobar.model.check;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jgrapht.Graph;
import org.jgrapht.event.TraversalListenerAdapter;
import org.jgrapht.event.VertexTraversalEvent;
import org.jgrapht.graph.DirectedPseudograph;
import org.jgrapht.traverse.DepthFirstIterator;

/** The components in the order that tuples reach them, and the wires that run against that order. */
record FlowOrder(List<Component> components, Set<Wire.Id> backWires) {

    static FlowOrder of(Topology topology) {
        Graph<String, Wire.Id> graph = new DirectedPseudograph<>(null, null, false);
        Map<String, Component> byId = new HashMap<>();
        topology.components().forEach(component -> byId.put(component.id(), component));
        topology.components().forEach(component -> graph.addVertex(component.id()));
        topology.wires().stream()
                .filter(wire -> byId.containsKey(wire.from()) && byId.containsKey(wire.to()))
                .forEach(wire -> graph.addEdge(wire.from(), wire.to(), wire.id()));

        // A walk from the sources enters each loop where tuples do. Its reversed finishing order is the flow order.
        List<String> starts = topology.components().stream()
                .map(Component::id)
                .sorted(Comparator.comparing(id -> graph.inDegreeOf(id) > 0))
                .toList();
        Deque<Component> order = new ArrayDeque<>();
        DepthFirstIterator<String, Wire.Id> walk = new DepthFirstIterator<>(graph, starts);
        walk.addTraversalListener(new TraversalListenerAdapter<>() {
            @Override
            public void vertexFinished(VertexTraversalEvent<String> event) {
                order.push(requireNonNull(byId.get(event.getVertex())));
            }
        });
        walk.forEachRemaining(id -> {});

        Set<String> seen = new HashSet<>();
        Set<Wire.Id> back = new HashSet<>();
        for (Component component : order) {
            graph.incomingEdgesOf(component.id()).stream()
                    .filter(wire -> !seen.contains(wire.from()))
                    .forEach(back::add);
            seen.add(component.id());
        }
        return new FlowOrder(List.copyOf(order), back);
    }
}
