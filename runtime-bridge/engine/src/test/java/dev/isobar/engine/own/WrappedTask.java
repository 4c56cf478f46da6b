package dev.isobar.engine.own;

import dev.isobar.engine.host.Environment;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.storm.daemon.Acker;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.ThriftTopologyUtils;
import org.apache.storm.utils.Utils;

/** One bolt of a built topology, outside Storm, with a record of what it does. */
final class WrappedTask extends OutputCollector implements Environment {
    record Emitted(String stream, List<Object> values) {}

    final List<Emitted> emitted = new ArrayList<>();
    final List<String> outcomes = new ArrayList<>();
    final List<Throwable> errors = new ArrayList<>();
    long nanos;

    private final Path folder;
    private final TopologyContext context;
    private final IBolt bolt;

    WrappedTask(StormTopology topology, Map<String, Object> config, String id, Path folder) {
        super(null);
        this.folder = folder;
        Map<Integer, String> components = new HashMap<>(Map.of(1, Acker.ACKER_COMPONENT_ID));
        Map<String, List<Integer>> tasks = new HashMap<>(Map.of(Acker.ACKER_COMPONENT_ID, List.of(1)));
        Map<String, Map<String, Fields>> fields = new HashMap<>();
        for (String component : new TreeSet<>(ThriftTopologyUtils.getComponentIds(topology))) {
            tasks.put(component, List.of(tasks.size() + 1));
            components.put(tasks.size(), component);
            fields.put(component, new HashMap<>());
            Utils.getComponentCommon(topology, component)
                    .get_streams()
                    .forEach((stream, info) -> fields.get(component).put(stream, new Fields(info.get_output_fields())));
        }
        context = new TopologyContext(
                topology,
                config,
                components,
                tasks,
                fields,
                Map.of(),
                "test-1-0",
                "",
                "",
                tasks.get(id).get(0),
                0,
                List.copyOf(components.keySet()),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new HashMap<>(),
                new AtomicBoolean(),
                new StormMetricRegistry());
        context.setTaskData(Environment.TASK_DATA, this);
        bolt = (IBolt) Utils.getSetComponentObject(topology.get_bolts().get(id).get_bolt_object());
        bolt.prepare(config, context, this);
    }

    void execute(String from, Object... values) {
        bolt.execute(new TupleImpl(
                context, List.of(values), from, context.getComponentTasks(from).get(0), Utils.DEFAULT_STREAM_ID));
    }

    @Override
    public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
        emitted.add(new Emitted(stream, values));
        return List.of();
    }

    @Override
    public void emitDirect(int task, String stream, Collection<Tuple> anchors, List<Object> values) {
        emit(stream, anchors, values);
    }

    @Override
    public void ack(Tuple input) {
        outcomes.add("ack");
    }

    @Override
    public void fail(Tuple input) {
        outcomes.add("fail");
    }

    @Override
    public void reportError(Throwable error) {
        errors.add(error);
    }

    @Override
    public long millis() {
        return nanos / 1_000_000;
    }

    @Override
    public long nanos() {
        return nanos;
    }

    @Override
    public long random() {
        return 4;
    }

    @Override
    public long stateBudget(long held) {
        return 0;
    }

    @Override
    public Path workerFolder() {
        return folder;
    }

    @Override
    public Loop start(Work work, Duration rest, Consumer<Throwable> report) {
        throw new UnsupportedOperationException("A wrapper has no thread of its own");
    }
}
