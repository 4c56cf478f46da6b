package dev.isobar.engine.testing;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.ThriftTopologyUtils;

/** Storm's real contexts. */
public final class Contexts {
    private Contexts() {}

    /** A component's task id is its index in {@code components}. */
    public static TopologyContext of(
            StormTopology topology, List<String> components, String component, String run, Map<String, Object> config) {
        return ofTask(topology, components, components.indexOf(component), run, config);
    }

    /** {@code components} names the component of each task, by the task's id. */
    public static TopologyContext ofTask(
            StormTopology topology, List<String> components, int task, String run, Map<String, Object> config) {
        List<Integer> tasks = IntStream.range(0, components.size()).boxed().toList();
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
                tasks.stream().collect(Collectors.toMap(id -> id, components::get)),
                tasks.stream().collect(Collectors.groupingBy(components::get)),
                fields,
                Map.of(),
                run,
                "",
                "",
                task,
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
