package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.counting.Configs;
import dev.isobar.cluster.counting.SystemStreams;
import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WireReading;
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
import org.apache.storm.thrift.TDeserializer;
import org.apache.storm.thrift.TException;
import org.jspecify.annotations.Nullable;

/** What a Thrift {@code StormTopology} says about a topology's shape. */
public record ThriftStructure(Map<String, Part> components, List<WireReading> wires) {
    /** One component as it was submitted. */
    public record Part(ComponentKind kind, int executors, int tasks) {}

    public static StormTopology topologyOf(Submission submission) throws ClusterException {
        try {
            StormTopology topology = new StormTopology();
            new TDeserializer().deserialize(topology, submission.topology());
            return topology;
        } catch (TException e) {
            throw new ClusterException(
                    "\"%s\" is not a serialized Storm topology: %s.".formatted(submission.name(), Causes.describe(e)),
                    e);
        }
    }

    public static ThriftStructure of(StormTopology topology) {
        Map<String, Part> components = new TreeMap<>();
        List<WireReading> wires = new ArrayList<>();
        topology.get_spouts().forEach((id, spout) -> components.put(id, part(ComponentKind.SPOUT, spout.get_common())));
        topology.get_bolts().forEach((id, bolt) -> {
            components.put(id, part(ComponentKind.BOLT, bolt.get_common()));
            bolt.get_common()
                    .get_inputs()
                    .forEach((from, grouping) -> wires.add(new WireReading(streamId(from), id, grouping(grouping))));
        });
        components.keySet().removeIf(SystemStreams::isSystem);
        wires.removeIf(wire -> !SystemStreams.carriesData(wire.from()) || SystemStreams.isSystem(wire.to()));
        wires.sort(WireReading.ORDER);
        return new ThriftStructure(components, wires);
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

    private static GroupingReading grouping(org.apache.storm.generated.Grouping grouping) {
        if (!grouping.is_set_fields()) {
            return GroupingReading.named(grouping.getSetField().getFieldName());
        }
        return new GroupingReading(
                grouping.get_fields().isEmpty() ? GroupingReading.Kind.GLOBAL : GroupingReading.Kind.FIELDS,
                grouping.get_fields());
    }
}
