package dev.isobar.cluster.reading;

import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.components.probe.protocol.StreamNames;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The steps that share a bolt, in a topology that Isobar built. Storm knows a chain by the id of its first step, and the
 * stream of a later step as {@code stream@step}. Readings are in terms of the steps.
 */
public final class Chains {
    private final Map<String, WireReading> inputs = new LinkedHashMap<>();
    private final Map<String, List<String>> chains = new HashMap<>();

    private Chains() {}

    /** Parses the plan, so reuse the result for all the components of a reading. */
    public static Chains of(TopologyConfig config) {

        Chains found = new Chains();
        for (Plan.FusedWire wire :
                config.plan().flatMap(Plan::parse).map(Plan::fused).orElse(List.of())) {
            found.add(new StreamId(wire.from(), wire.stream()), wire.to());
        }
        return found;
    }

    private void add(StreamId from, String to) {
        if (!chains.containsKey(to) && !to.equals(from.component())) {
            List<String> chain = chains.computeIfAbsent(from.component(), first -> new ArrayList<>(List.of(first)));
            chain.add(to);
            chains.put(to, chain);
            inputs.put(to, new WireReading(from, to, GroupingReading.named("shuffle")));
        }
    }

    public boolean isEmpty() {
        return inputs.isEmpty();
    }

    /** The steps in the same bolt as this one, itself included, first to last. Empty unless it is fused. */
    public List<String> chain(String component) {
        return Collections.unmodifiableList(chains.getOrDefault(component, List.of()));
    }

    public boolean isFused(String component) {
        return chains.containsKey(component);
    }

    /** Its {@link #chain}, or the component alone if it is not fused. */
    public Stream<String> steps(String component) {
        return chains.getOrDefault(component, List.of(component)).stream();
    }

    /** The id under which Storm runs a component. */
    public String host(String component) {
        return chain(component).stream().findFirst().orElse(component);
    }

    /** The wire inside the bolt that feeds a step. Empty for the first of a chain. */
    public Optional<WireReading> input(String component) {
        return Optional.ofNullable(inputs.get(component));
    }

    public boolean fuses(WireReading wire) {
        return inputs.containsKey(wire.to());
    }

    /** The step and stream that one of Storm's streams stands for. */
    public StreamId drawn(StreamId inStorm) {
        return StreamNames.Fused.parse(inStorm.stream())
                .filter(fused ->
                        inputs.containsKey(fused.step()) && host(fused.step()).equals(inStorm.component()))
                .map(fused -> new StreamId(fused.step(), fused.stream()))
                .orElse(inStorm);
    }

    /** Storm's wires as they were drawn, with those inside the bolts that they lead to. */
    public List<WireReading> drawn(List<WireReading> inStorm) {
        Set<String> bolts = inStorm.stream().map(WireReading::to).collect(Collectors.toSet());
        return Stream.concat(
                        inStorm.stream().map(wire -> new WireReading(drawn(wire.from()), wire.to(), wire.grouping())),
                        inputs.values().stream().filter(wire -> bolts.contains(host(wire.to()))))
                .toList();
    }
}
