package dev.isobar.compiler.generate;

import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Follows a drawing's wires, loops included. */
final class WirePaths {
    private WirePaths() {}

    /** The ids of the cards upstream of any card that matches {@code goal}. */
    static Set<String> leadingTo(CheckedTopology checked, Predicate<CheckedComponent> goal) {
        Deque<Wire> open = checked.components().values().stream()
                .filter(goal)
                .flatMap(card -> card.inputs().stream())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<String> found = new HashSet<>();
        while (!open.isEmpty()) {
            String from = open.remove().from();
            if (found.add(from)) {
                checked.component(from).ifPresent(card -> open.addAll(card.inputs()));
            }
        }
        return found;
    }

    /** The wires that carry what a keyed step has emitted. A window's results are new records, so the path ends there. */
    static Set<Wire.Id> afterKeyedSteps(CheckedTopology checked) {
        Map<String, List<Wire>> outputs =
                checked.topology().wires().stream().collect(Collectors.groupingBy(Wire::from));
        Deque<Wire> open = checked.stateful().stream()
                .filter(card -> !card.isWindowed())
                .flatMap(card -> outputs.getOrDefault(card.id(), List.of()).stream())
                .collect(Collectors.toCollection(ArrayDeque::new));
        Set<Wire.Id> found = new HashSet<>();
        while (!open.isEmpty()) {
            Wire wire = open.remove();
            if (found.add(wire.id())) {
                boolean intoWindow = checked.component(wire.to())
                        .filter(CheckedComponent::isWindowed)
                        .isPresent();
                outputs.getOrDefault(wire.to(), List.of()).stream()
                        .filter(next -> !intoWindow || !next.stream().equals(ComponentType.DEFAULT_STREAM))
                        .forEach(open::add);
            }
        }
        return found;
    }
}
