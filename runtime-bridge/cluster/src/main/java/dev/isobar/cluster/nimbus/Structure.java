package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.counting.Configs;
import dev.isobar.cluster.counting.Streams;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.Grouping;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.Wire;
import dev.isobar.cluster.submit.Submission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.shade.net.minidev.json.JSONValue;
import org.jspecify.annotations.Nullable;

/** What a Thrift {@code StormTopology} says about a topology's shape. */
public record Structure(Map<String, Part> components, List<Wire> wires) {

    /** One component as it was submitted. */
    public record Part(ComponentKind kind, int executors, int tasks) {}

    public static StormTopology topologyOf(Submission submission) throws ClusterException {
        return NimbusDeployer.topologyOf(submission);
    }

    public static Structure of(StormTopology topology) {
        Map<String, Part> components = new TreeMap<>();
        List<Wire> wires = new ArrayList<>();
        topology.get_spouts().forEach((id, spout) -> components.put(id, part(ComponentKind.SPOUT, spout.get_common())));
        topology.get_bolts().forEach((id, bolt) -> {
            components.put(id, part(ComponentKind.BOLT, bolt.get_common()));
            bolt.get_common()
                    .get_inputs()
                    .forEach((from, grouping) -> wires.add(new Wire(streamId(from), id, grouping(grouping))));
        });
        components.keySet().removeIf(Streams::isSystem);
        wires.removeIf(wire -> !Streams.carriesData(wire.from()) || Streams.isSystem(wire.to()));
        wires.sort(Wire.ORDER);
        return new Structure(components, wires);
    }

    static StreamId streamId(GlobalStreamId id) {
        return new StreamId(id.get_componentId(), id.get_streamId());
    }

    /** A JSON object's values as text. */
    public static Map<String, String> config(@Nullable String json) {
        return json != null && JSONValue.parse(json) instanceof Map<?, ?> values
                ? Configs.values(values, JSONValue::toJSONString)
                : Map.of();
    }

    private static Part part(ComponentKind kind, ComponentCommon common) {
        int hint = Math.max(1, common.get_parallelism_hint());
        String declared = config(common.get_json_conf()).getOrDefault(Config.TOPOLOGY_TASKS, "");
        int tasks = declared.matches("\\d{1,9}") ? Integer.parseInt(declared) : hint;
        return new Part(kind, Math.min(hint, tasks), tasks);
    }

    private static Grouping grouping(org.apache.storm.generated.Grouping grouping) {
        if (!grouping.is_set_fields()) {
            return Grouping.named(grouping.getSetField().getFieldName());
        }
        return new Grouping(
                grouping.get_fields().isEmpty() ? Grouping.Kind.GLOBAL : Grouping.Kind.FIELDS, grouping.get_fields());
    }
}
