package dev.isobar.engine.testing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.ThriftTopologyUtils;

/** Storm's real contexts, for a topology of one task to a component. */
public final class Contexts {
    private Contexts() {}

    /** A component's task id is its index in {@code components}. */
    public static TopologyContext of(
            StormTopology topology, List<String> components, String component, String run, Map<String, Object> config) {
        Map<String, Map<String, Fields>> fields = new HashMap<>();
        for (String id : ThriftTopologyUtils.getComponentIds(topology)) {
            ThriftTopologyUtils.getComponentCommon(topology, id)
                    .get_streams()
                    .forEach((stream, info) -> fields.computeIfAbsent(id, unused -> new HashMap<>())
                            .put(stream, new Fields(info.get_output_fields())));
        }
        return new TopologyContext(
                topology,
                config,
                components.stream().collect(Collectors.toMap(components::indexOf, id -> id)),
                components.stream().collect(Collectors.toMap(id -> id, id -> List.of(components.indexOf(id)))),
                fields,
                Map.of(),
                run,
                "",
                "",
                components.indexOf(component),
                6700,
                List.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                Map.of(),
                new AtomicBoolean(),
                new StormMetricRegistry());
    }
}
