package dev.isobar.model.fusion;

import dev.isobar.model.Grouping;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Finds the chains of stateless steps that can run in one bolt. Each later step has a single input, from a step of the
 * chain, so a chain can branch. The bolt is named after the first step.
 */
public final class Fusion {
    private static final Set<Grouping.Kind> EVEN =
            EnumSet.of(Grouping.Kind.SHUFFLE, Grouping.Kind.LOCAL_OR_SHUFFLE, Grouping.Kind.NONE);

    private final CheckedTopology checked;
    private final boolean on;
    private final Set<String> seenByOwnCode = new HashSet<>();
    private final Map<String, String> hosts = new HashMap<>();
    private final Map<String, List<Wire>> chains = new LinkedHashMap<>();

    private Fusion(CheckedTopology checked) {
        this.checked = checked;
        this.on = checked.config().allowsFusion();
        for (CheckedComponent card : checked.components().values()) {
            card.inputs().stream()
                    .filter(wire -> card.isRaw() || wire.grouping().kind() == Grouping.Kind.CUSTOM)
                    .forEach(wire -> seenByOwnCode.add(wire.from()));
        }
        for (CheckedComponent card : checked.components().values()) {
            for (Wire wire : card.inputs()) {
                if (joinsStatelessSteps(wire) && obstacle(wire).isEmpty()) {
                    String host = host(wire.from());
                    hosts.put(wire.to(), host);
                    chains.computeIfAbsent(host, unused -> new ArrayList<>()).add(wire);
                }
            }
        }
    }

    public static Fusion of(CheckedTopology checked) {
        return new Fusion(checked);
    }

    /** The id of the spout or bolt that runs a card. */
    public String host(String card) {
        return hosts.getOrDefault(card, card);
    }

    /** The wires inside a bolt, each after the one that leads to it. */
    public List<Wire> wiresIn(String host) {
        return List.copyOf(chains.getOrDefault(host, List.of()));
    }

    /** The wires inside all bolts, each after the one that leads to it. */
    public List<Wire> wires() {
        return chains.values().stream().flatMap(List::stream).toList();
    }

    public boolean fuses(Wire wire) {
        return hosts.containsKey(wire.to());
    }

    /** Whether both ends are of a type that can be fused. */
    public boolean joinsStatelessSteps(Wire wire) {
        return Stream.of(wire.from(), wire.to())
                .allMatch(id -> checked.component(id)
                        .map(CheckedComponent::type)
                        .filter(ComponentType::isFusible)
                        .isPresent());
    }

    /** Why a wire that {@link #joinsStatelessSteps} is not fused. */
    public Optional<String> obstacle(Wire wire) {
        CheckedComponent from = checked.component(wire.from()).orElseThrow();
        CheckedComponent to = checked.component(wire.to()).orElseThrow();
        if (!on) {
            return Optional.of("fusion is off for the topology");
        }
        if (!wire.fusible()) {
            return Optional.of("it is off for this wire");
        }
        if (wire.grouping().kind() != Grouping.Kind.SHUFFLE) {
            return Optional.of("its grouping is not shuffle");
        }
        if (wire.stream().equals(ComponentType.ERRORS_STREAM)) {
            return Optional.of("it carries rejected records");
        }
        if (to.inputs().size() > 1) {
            return Optional.of(to.id() + " has another input");
        }
        // A bolt that fed itself would wait on its own full queue.
        if (Stream.concat(from.inputs().stream(), Stream.of(wire))
                .map(Wire::id)
                .anyMatch(checked.backWires()::contains)) {
            return Optional.of("a loop starts here");
        }
        if (!from.inputs().stream()
                .allMatch(input -> EVEN.contains(input.grouping().kind()))) {
            return Optional.of("the input of " + from.id() + " is not shuffled, so this wire evens out the load");
        }
        if (seenByOwnCode.contains(to.id())) {
            return Optional.of(to.id() + " feeds your own code, which can ask a tuple for its component and stream");
        }
        if (from.component().executors() != to.component().executors() || from.tasks() != to.tasks()) {
            return Optional.of("the two steps differ in their executors or tasks");
        }
        return checked.config(from).equals(checked.config(to))
                ? Optional.empty()
                : Optional.of("the two steps differ in their resources or config");
    }
}
