package dev.isobar.model.flux;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jgrapht.Graph;
import org.jgrapht.alg.connectivity.ConnectivityInspector;
import org.jgrapht.graph.DefaultEdge;
import org.jgrapht.graph.Pseudograph;

/** Decides which of Flux's components go on a card. Objects that refer to one another stay together. */
final class ComponentOwners {
    private ComponentOwners() {}

    /**
     * The card of each object that only one card needs.
     *
     * @param others the hooks and groupings
     */
    static Map<String, String> of(
            Map<String, Definition> objects, Map<String, Definition> cards, Stream<Definition> others) {
        Graph<String, DefaultEdge> links = new Pseudograph<>(DefaultEdge.class);
        objects.keySet().forEach(links::addVertex);
        objects.forEach((name, object) -> object.recipe()
                .references()
                .filter(links::containsVertex)
                .forEach(other -> links.addEdge(name, other)));
        Set<String> usedByOthers =
                others.flatMap(other -> other.recipe().references()).collect(Collectors.toSet());
        Map<String, Set<String>> users = new HashMap<>();
        cards.forEach((id, card) -> card.recipe()
                .references()
                .forEach(name ->
                        users.computeIfAbsent(name, unused -> new HashSet<>()).add(id)));
        Map<String, String> owners = new HashMap<>();
        for (Set<String> group : new ConnectivityInspector<>(links).connectedSets()) {
            List<String> ids = group.stream()
                    .flatMap(name -> users.getOrDefault(name, Set.of()).stream())
                    .distinct()
                    .toList();
            if (ids.size() == 1 && group.stream().noneMatch(usedByOthers::contains)) {
                group.forEach(name -> owners.put(name, ids.get(0)));
            }
        }
        return owners;
    }
}
