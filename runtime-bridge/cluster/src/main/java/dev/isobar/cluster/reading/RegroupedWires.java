package dev.isobar.cluster.reading;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The wires that deal their tuples by key group, in a topology that Isobar built. Storm knows only that their grouping is a
 * custom one; the plan has the rest. Wires are named by their steps, as {@link Chains#drawn(List)} gives them.
 */
public final class RegroupedWires {
    private static final ObjectMapper JSON = new ObjectMapper();

    private record Ends(StreamId from, String to) {}

    private final Map<Ends, GroupingReading> drawn = new HashMap<>();
    private final Map<Ends, GroupingReading> inEffect = new HashMap<>();

    private RegroupedWires() {}

    /** It reads the plan, so keep the result for all the wires of a reading. */
    public static RegroupedWires of(TopologyConfig config) {
        RegroupedWires found = new RegroupedWires();
        try {
            JSON.readTree(config.plan().orElse("")).path("regrouped").forEach(found::add);
            return found;
        } catch (JsonProcessingException anyoneCanPutAnythingInAConfig) {
            return found;
        }
    }

    private void add(JsonNode wire) {
        Ends ends = new Ends(
                new StreamId(wire.path("from").asText(), wire.path("stream").asText()),
                wire.path("to").asText());
        GroupingReading.Kind kind = GroupingReading.named(
                        wire.path("grouping").asText().replace('-', '_'))
                .kind();
        drawn.put(
                ends,
                new GroupingReading(
                        kind, kind == GroupingReading.Kind.FIELDS ? texts(wire.path("fields")) : List.of()));
        List<String> key = texts(wire.path("key"));
        GroupingReading.Kind byKey = key.isEmpty() ? GroupingReading.Kind.GLOBAL : GroupingReading.Kind.FIELDS;
        inEffect.put(ends, new GroupingReading(wire.path("key").isArray() ? byKey : GroupingReading.Kind.CUSTOM, key));
    }

    private static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    public boolean isEmpty() {
        return drawn.isEmpty();
    }

    /** Empty for a wire that has kept its grouping. */
    public Optional<GroupingReading> drawn(StreamId from, String to) {
        return Optional.ofNullable(drawn.get(new Ends(from, to)));
    }

    /** With the groupings that the user drew. A partial key is a custom grouping, as it always is to Storm. */
    public List<WireReading> asDrawn(List<WireReading> wires) {
        return with(drawn, wires);
    }

    /** With the groupings of Storm's that spread the load alike. */
    public List<WireReading> inEffect(List<WireReading> wires) {
        return with(inEffect, wires);
    }

    private static List<WireReading> with(Map<Ends, GroupingReading> groupings, List<WireReading> wires) {
        return wires.stream()
                .map(wire -> new WireReading(
                        wire.from(),
                        wire.to(),
                        groupings.getOrDefault(new Ends(wire.from(), wire.to()), wire.grouping())))
                .toList();
    }
}
