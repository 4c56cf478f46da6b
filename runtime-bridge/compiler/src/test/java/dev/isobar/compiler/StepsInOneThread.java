package dev.isobar.compiler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Row;
import dev.isobar.engine.host.DeadLetters;
import dev.isobar.engine.host.EndSignals;
import dev.isobar.engine.host.Inputs;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.SourceSpout;
import dev.isobar.engine.host.StepBolt;
import dev.isobar.engine.host.Streams;
import java.io.ByteArrayInputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.storm.Config;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.daemon.Acker;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.TupleImpl;
import org.apache.storm.utils.Utils;

/**
 * Runs a topology's source and its stateless steps, one task each, and writes down all that the other bolts would get.
 * The notes name no bolt that could be fused, so they compare across builds.
 */
final class StepsInOneThread {
    private static final String SOURCE = "source";

    private record Delivery(String to, Tuple tuple) {}

    private final StormTopology topology;
    private final ClassLoader classes;
    private final Path logs;
    private final List<String> tasks = new ArrayList<>(List.of(SOURCE, Acker.ACKER_COMPONENT_ID));
    private final Map<String, TopologyContext> contexts = new HashMap<>();
    private final Map<String, StepBolt> bolts = new HashMap<>();
    private final Map<String, EndSignals> ends = new HashMap<>();
    private final Map<Tuple, Integer> roots = Collections.synchronizedMap(new IdentityHashMap<>());
    private final BlockingQueue<Delivery> queue = new LinkedBlockingQueue<>();
    private final Semaphore acks = new Semaphore(0);
    private final List<String> notes = Collections.synchronizedList(new ArrayList<>());

    private int records;

    StepsInOneThread(StormTopology topology, ClassLoader classes, Path logs) {
        this.topology = topology;
        this.classes = classes;
        this.logs = logs;
        tasks.addAll(new TreeSet<>(topology.get_bolts().keySet()));
    }

    /** The notes, sorted. */
    List<String> run() throws Exception {
        Path worker = Files.createDirectories(logs.resolve("run/6700"));
        System.setProperty("workers.artifacts", logs.toString());
        for (String id : topology.get_bolts().keySet()) {
            if (load(topology.get_bolts().get(id).get_bolt_object().get_serialized_java()) instanceof StepBolt bolt) {
                bolt.prepare(Map.of(), context(id), new Collector(id));
                bolts.put(id, bolt);
            }
        }
        read((SourceSpout)
                load(topology.get_spouts().get(SOURCE).get_spout_object().get_serialized_java()));
        bolts.values().forEach(IBolt::cleanup);

        Path letters = worker.resolve(DeadLetters.FILE_NAME);
        if (Files.exists(letters)) {
            // The time of a rejection is the clock's, and so differs between two runs.
            Files.readAllLines(letters).forEach(letter -> notes.add(letter.replaceFirst(",\"time\":\\d+", "")));
        }
        return notes.stream().sorted().toList();
    }

    private Object load(byte[] serialized) throws Exception {
        Object component = new ClassLoaderObjectInputStream(classes, new ByteArrayInputStream(serialized)).readObject();
        ((ICredentialsListener) component).setCredentials(Map.of());
        return component;
    }

    private void read(SourceSpout spout) throws InterruptedException {
        Deque<Object> pending = new ArrayDeque<>();
        AtomicBoolean ended = new AtomicBoolean();
        spout.checkpointedIn(null); // No position is to be kept on the disk.
        spout.open(Map.of(), context(SOURCE), new SpoutOutputCollector(null) {
            @Override
            public List<Integer> emit(String stream, List<Object> values, Object id) {
                if (id != null) {
                    pending.add(id);
                    records++;
                }
                ended.compareAndSet(false, stream.equals(Streams.END));
                return send(SOURCE, stream, values, records);
            }
        });
        while (!ended.get()) {
            spout.nextTuple();
            for (Delivery next; (next = queue.poll()) != null; ) {
                deliver(next);
            }
            while (!pending.isEmpty()) {
                spout.ack(pending.remove());
            }
        }
    }

    private void deliver(Delivery delivery) throws InterruptedException {
        Tuple tuple = delivery.tuple();
        String to = delivery.to();
        if (bolts.containsKey(to)) {
            bolts.get(to).execute(tuple);
            assertThat(acks.tryAcquire(1, TimeUnit.MINUTES)).as("acked").isTrue();
        } else if (Streams.isEnd(tuple)) {
            if (ends.computeIfAbsent(to, id -> new EndSignals(context(id))).arrive(tuple.getSourceTask())) {
                notes.add(to + " ended");
            }

        } else if (Streams.carriesRows(tuple.getSourceStreamId())) {
            assertThat(notes).doesNotContain(to + " ended");
            Inputs inputs = new Inputs(context(to));
            RecordId id = inputs.id(tuple);
            Row row = inputs.row(tuple);
            notes.add("%s got %s %s of %s, %s, anchored to %d"
                    .formatted(to, row.fields(), row.values(), id.origin(), id.hash(), roots.get(tuple)));
        }
    }

    private List<Integer> send(String from, String stream, List<Object> values, int root) {
        topology.get_bolts().forEach((to, bolt) -> {
            if (bolt.get_common().get_inputs().containsKey(new GlobalStreamId(from, stream))) {
                Tuple tuple = new TupleImpl(context(from), values, from, tasks.indexOf(from), stream);
                roots.put(tuple, root);
                queue.add(new Delivery(to, tuple));
            }
        });
        return List.of();
    }

    private synchronized TopologyContext context(String id) {
        return contexts.computeIfAbsent(id, this::newContext);
    }

    private TopologyContext newContext(String id) {
        Map<Integer, String> components =
                IntStream.range(0, tasks.size()).boxed().collect(Collectors.toMap(task -> task, tasks::get));
        Map<String, Map<String, Fields>> fields = new HashMap<>();
        for (String component : StormCommon.allComponents(topology).keySet()) {
            Utils.getComponentCommon(topology, component)
                    .get_streams()
                    .forEach((stream, info) -> fields.computeIfAbsent(component, unused -> new HashMap<>())
                            .put(stream, new Fields(info.get_output_fields())));
        }
        return new TopologyContext(
                topology,
                Map.of(Config.TOPOLOGY_MESSAGE_TIMEOUT_SECS, 600, Config.STORM_CLUSTER_MODE, "local"),
                components,
                tasks.stream().collect(Collectors.toMap(task -> task, task -> List.of(tasks.indexOf(task)))),
                fields,
                Map.of(),
                "run",
                "",
                "",
                tasks.indexOf(id),
                6700,
                List.of(),
                Map.of(),
                Map.of(),
                new HashMap<>(),
                Map.of(),
                new AtomicBoolean(),
                new StormMetricRegistry());
    }

    private final class Collector extends OutputCollector {
        private final String bolt;

        Collector(String bolt) {
            super(null);
            this.bolt = bolt;
        }

        @Override
        public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
            return send(
                    bolt,
                    stream,
                    values,
                    anchors == null ? 0 : roots.get(anchors.iterator().next()));
        }

        @Override
        public void ack(Tuple input) {
            acks.release();
        }

        /** Which rejections are reported depends on their order, and so only the step is noted, once. */
        @Override
        public void reportError(Throwable error) {
            String note = Stream.of(error.getSuppressed())
                            .map(Throwable::getMessage)
                            .findFirst()
                            .orElse(bolt) + " reported " + error.getClass();
            if (!notes.contains(note)) {
                notes.add(note);
            }
        }
    }
}
