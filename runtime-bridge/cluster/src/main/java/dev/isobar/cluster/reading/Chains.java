package dev.isobar.cluster.reading;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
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
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final String AT = "@";

    private final Map<String, WireReading> inputs = new LinkedHashMap<>();
    private final Map<String, List<String>> chains = new HashMap<>();

    private Chains() {}

    /** It reads the plan, so keep the result for all the components of a reading. */
    public static Chains of(TopologyConfig config) {

        Chains found = new Chains();
        try {
            for (JsonNode wire : JSON.readTree(config.plan().orElse("")).path("fused")) {
                found.add(
                        new StreamId(
                                wire.path("from").asText(), wire.path("stream").asText()),
                        wire.path("to").asText());
            }
            return found;
        } catch (JsonProcessingException anyoneCanPutAnythingInAConfig) {
            return found;
        }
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
        int at = inStorm.stream().indexOf(AT);
        String step = inStorm.stream().substring(at + 1);
        return at >= 0 && inputs.containsKey(step) && host(step).equals(inStorm.component())
                ? new StreamId(step, inStorm.stream().substring(0, at))
                : inStorm;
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
