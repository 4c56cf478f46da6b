package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.probe.TappedTuple;
import dev.isobar.cluster.probe.WireTap;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.HotKey;
import dev.isobar.compiler.jar.ProbeJar;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.testing.Await;
import dev.isobar.sandbox.testing.TopologyJar;
import java.io.IOException;
import java.io.Serializable;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.storm.hooks.BaseTaskHook;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** The probe in a jar that Isobar did not build, on two workers, with Storm's stock 5% sample. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ProbeTest {
    private static final int FEW = 137;
    private static final String CONFIG = """
            {"topology.workers": 2, "topology.stats.sample.rate": 0.05, "isobar.probe.always.sampling": false,
             "topology.executor.receive.buffer.size": 64, "topology.message.timeout.secs": 600,
             "topology.fall.back.on.java.serialization": true,
             "topology.auto.task.hooks": ["%s"]}""".formatted(Parts.OwnHook.class.getName());

    private Path folder;
    private Sandbox sandbox;
    private Cluster cluster;
    private TopologySummary topology;
    private TopologyWatch watch;

    /** What the workers run. */
    static final class Parts {
        private Parts() {}

        public static final class OwnHook extends BaseTaskHook {}

        static final class Sulky implements Serializable {
            private static final long serialVersionUID = 1;

            @Override
            public String toString() {
                throw new IllegalStateException();
            }
        }

        /** Three in four of its tuples have one key. */
        static final class Numbers extends BaseRichSpout {
            private static final long serialVersionUID = 1;
            private final long count;
            private transient SpoutOutputCollector collector;
            private transient long next;

            Numbers(long count) {
                this.count = count;
            }

            @Override
            public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
                collector = output;
            }

            @Override
            public void nextTuple() {
                if (next < count) {
                    next++;
                    collector.emit(new Values(next % 4 == 0 ? "key " + next : "größe <b>", next), next);
                }
            }

            @Override
            public void declareOutputFields(OutputFieldsDeclarer declarer) {
                declarer.declare(new Fields("key", "n"));
            }
        }

        static final class Work extends BaseBasicBolt {
            private static final long serialVersionUID = 1;
            private final int millis;

            Work(int millis) {
                this.millis = millis;
            }

            @Override
            public void execute(Tuple tuple, BasicOutputCollector collector) {
                Utils.sleep(millis);
                collector.emit(new Values(tuple.getValue(0), tuple.getValue(1), new Sulky(), null));
            }

            @Override
            public void declareOutputFields(OutputFieldsDeclarer declarer) {
                declarer.declare(new Fields("key", "n", "odd", "none"));
            }
        }
    }

    @BeforeAll
    void submit(@TempDir Path temporary) throws Exception {
        folder = temporary;
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("few", new Parts.Numbers(FEW));
        builder.setBolt("done", new Parts.Work(0), 2).fieldsGrouping("few", new Fields("n"));
        builder.setSpout("flood", new Parts.Numbers(Long.MAX_VALUE)).setMaxSpoutPending(1_000);
        builder.setBolt("relay", new Parts.Work(0)).shuffleGrouping("flood");
        builder.setBolt("slow", new Parts.Work(10), 2).fieldsGrouping("relay", new Fields("key"));
        builder.setSpout("held", new Parts.Numbers(Long.MAX_VALUE)).setMaxSpoutPending(1);
        builder.setBolt("one at a time", new Parts.Work(20)).shuffleGrouping("held");
        Path jar = folder.resolve("probed.jar");
        ProbeJar.copyWithProbe(TopologyJar.pack(folder, Parts.class), jar);
        sandbox = Sandbox.start(folder.resolve("sandbox"));
        cluster = sandbox.cluster();

        topology = cluster.submit(
                new Submission("probed", jar, Utils.thriftSerialize(builder.createTopology()), CONFIG, Map.of()),
                (sent, total) -> {});
        watch = new TopologyWatch(cluster, topology.id());
    }

    @AfterAll
    void stop() {
        sandbox.close();
    }

    @Test
    void countsEveryTupleWhereStormSamples() throws Exception {
        LiveTopology live =
                await(now -> card(now, "few").reading().counts().acked().orElse(0) == FEW
                        && card(now, "done").reading().counts().executed().orElse(0) == FEW);

        assertThat(live.reading().config().estimated()).isFalse();
        assertThat(vitals(live, "done").hotKeys())
                .as("among keys that each came once")
                .isEmpty();
        assertThat(card(live, "few").reading().outputs().get("default").acked()).hasValue(FEW);
        assertThat(card(live, "done").reading().counts().emitted()).hasValue(FEW);
        assertThat(card(live, "done").reading().counts().transferred()).hasValue(0);
        assertThat(live.wire(new StreamId("few", "default"), "done")
                        .orElseThrow()
                        .count())
                .hasValue(FEW);
        assertThat(cluster.read(topology.id())
                                .component("few")
                                .orElseThrow()
                                .counts()
                                .emitted()
                                .orElse(0)
                        % 20)
                .isZero();
        assertThat(live.vitals().orElseThrow().workers())
                .hasSize(2)
                .allMatch(worker -> worker.heapUsed() > 0 && worker.heapUsed() < worker.heapMax());
    }

    @Test
    void tellsTheBusyFromThoseThatWaitForThem() throws Exception {
        LiveTopology live = await(now -> vitals(now, "slow").busy() > 0.9
                && vitals(now, "slow").queued() > 30
                && vitals(now, "held").throttled() > 0.5
                && vitals(now, "done").busy() < 0.1
                && vitals(now, "relay").backPressured() + vitals(now, "flood").throttled() > 0.5);

        assertThat(vitals(live, "relay").busy()).isLessThan(0.5);
        assertThat(vitals(live, "one at a time").queued()).isLessThan(10);
        assertThat(vitals(live, "slow").latency().orElseThrow().p50Ms()).isGreaterThan(9);
        assertThat(vitals(live, "relay").latency().map(known -> known.p50Ms()).orElse(0.0))
                .isLessThan(5);
    }

    @Test
    void samplesNothingUntilAskedAndLeavesNothingBehind() throws Exception {
        cluster.setLogLevel(topology.id(), "isobar", Level.TRACE, Duration.ofMinutes(1));
        // The share is estimated from a sample, which is small at first.
        LiveTopology live = await(now ->
                vitals(now, "slow").hotKeys().stream().limit(1).anyMatch(key -> Math.abs(key.share() - 0.75) < 0.2)
                        && card(now, "slow").reading().counts().executed().orElse(0) > 300);
        HotKey hottest = vitals(live, "slow").hotKeys().get(0);
        assertThat(hottest.text()).isEmpty();
        assertThat(probeFiles()).noneMatch(text -> text.contains("<b>"));
        cluster.setLogLevel(topology.id(), "isobar", Level.INFO, Duration.ofMinutes(1));

        List<WorkerSlot> workers = live.reading().workers().stream()
                .filter(worker -> worker.tasks().containsKey("slow"))
                .map(WorkerReading::worker)
                .toList();
        WireTap tap =
                new WireTap(cluster, topology.id(), new StreamId("relay", "default"), "slow", InstantSource.system());
        List<TappedTuple> first = Await.until("tuples", () -> tap.read(workers), tuples -> !tuples.isEmpty());
        List<TappedTuple> next = Await.until("more", () -> tap.read(workers), tuples -> !tuples.isEmpty());

        assertThat(first.get(0).fields()).containsExactly("key", "n", "odd", "none");
        assertThat(first.get(0).values())
                .extracting(TappedTuple.Value::type)
                .containsExactly("string", "long", Parts.Sulky.class.getName(), "null");
        assertThat(first.get(0).values().get(2).text()).isEqualTo("(toString threw java.lang.IllegalStateException)");
        assertThat(next).doesNotContainAnyElementsOf(first);
        await(now -> vitals(now, "slow").hotKeys().stream()
                .anyMatch(key -> key.text().orElse("").equals("größe <b>")));

        tap.stop();
        Await.until(
                "the samples to go", this::probeFiles, files -> files.stream().noneMatch(text -> text.contains("<b>")));
    }

    @Test
    void aProbeThatCannotWriteLeavesTheTopologyAlone() throws Exception {
        WorkerSlot worker = await(now -> true).reading().workers().get(0).worker();
        Path logs = sandbox.workerLogs().resolve(topology.id()).resolve(String.valueOf(worker.port()));
        Path inTheWay = logs.resolve("isobar-probe.draft");
        Await.until("a moment between reports", () -> inTheWay.toFile().mkdir());

        Await.until(
                "the warning",
                () -> Files.readString(logs.resolve("worker.log")).contains("probe cannot report"));
        long before = Runs.acked(cluster.read(topology.id()), "slow");
        Await.until("more acks", () -> Runs.acked(cluster.read(topology.id()), "slow") > before);
        Files.delete(inTheWay);

        assertThat(await(now -> now.age().orElseThrow().toMillis() < 1_000).restarts())
                .isZero();
    }

    @Test
    void keepsTheTopologysOwnHooksAndIsNoPartOfItsConfigWhenRetrieved() throws Exception {
        assertThat(cluster.read(topology.id())
                        .config()
                        .get("topology.auto.task.hooks")
                        .orElseThrow())
                .contains("OwnHook", "ProbeHook");
        assertThat(cluster.deployer()
                        .retrieve(topology, folder.resolve("back.jar"))
                        .configJson())
                .contains("OwnHook")
                .doesNotContain("ProbeHook", "replaced", "wait.strategy", "reporters");
    }

    private LiveTopology await(Predicate<LiveTopology> condition) throws Exception {
        return Await.until(
                "the probe",
                watch::refresh,
                live -> live.vitals().map(vitals -> vitals.components().size()).orElse(0) == 7 && condition.test(live));
    }

    private List<String> probeFiles() throws IOException {
        try (Stream<Path> files = Files.walk(sandbox.workerLogs().resolve(topology.id()), 1)) {
            return files.map(Path::toFile)
                    .flatMap(port -> Stream.of(port.listFiles()))
                    .filter(file -> file.getName().matches("isobar-.*\\.log"))
                    .map(file -> textOf(file.toPath()))
                    .toList();
        }
    }

    private static String textOf(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException removedMeanwhile) {
            return "";
        }
    }

    private static LiveComponent card(LiveTopology live, String id) {
        return live.component(id).orElseThrow();
    }

    private static ComponentVitals vitals(LiveTopology live, String id) {
        return live.vitals().orElseThrow().component(id).orElseThrow();
    }
}
