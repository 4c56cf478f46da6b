package dev.isobar.compiler.generate;

import dev.isobar.compiler.graph.Reachable;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Follows a drawing's wires, loops included. */
final class WirePaths {
    private WirePaths() {}

    /** The ids of the cards upstream of any card that matches {@code goal}. */
    static Set<String> leadingTo(CheckedTopology checked, Predicate<CheckedComponent> goal) {
        Stream<String> feeders =
                checked.components().values().stream().filter(goal).flatMap(WirePaths::feeders);
        return Reachable.from(feeders, id -> checked.component(id).stream().flatMap(WirePaths::feeders));
    }

    private static Stream<String> feeders(CheckedComponent card) {
        return card.inputs().stream().map(Wire::from);
    }

    /** The wires that carry what a keyed step has emitted. A window's results are new records, so the path ends there. */
    static Set<Wire.Id> afterKeyedSteps(CheckedTopology checked) {
        Map<String, List<Wire>> outputs =
                checked.topology().wires().stream().collect(Collectors.groupingBy(Wire::from));
        Stream<Wire.Id> first = checked.stateful().stream()
                .filter(card -> !card.isWindowed())
                .flatMap(card ->
                        outputs.getOrDefault(card.id(), List.of()).stream().map(Wire::id));
        return Reachable.from(first, wire -> {
            boolean intoWindow = checked.component(wire.to())
                    .filter(CheckedComponent::isWindowed)
                    .isPresent();
            return outputs.getOrDefault(wire.to(), List.of()).stream()
                    .filter(next -> !intoWindow || !next.stream().equals(ComponentType.DEFAULT_STREAM))
                    .map(Wire::id);
        });
    }
}
