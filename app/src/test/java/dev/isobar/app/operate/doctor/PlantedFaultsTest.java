package dev.isobar.app.operate.doctor;

import static dev.isobar.app.operate.doctor.FaultCase.coded;
import static dev.isobar.app.operate.doctor.FaultCase.drawn;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.isobar.app.operate.doctor.FaultyComponents.Fault;
import dev.isobar.app.operate.doctor.FaultyComponents.Source;
import dev.isobar.app.operate.doctor.FaultyComponents.Step;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.components.testing.Redis;
import dev.isobar.sandbox.testing.Await;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.tuple.Fields;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.StreamEntryID;

/** Faults planted in topologies of differing shapes, and healthy ones beside them, on real Storm. */
class PlantedFaultsTest {
    private static final boolean PROBE = true;
    private static final boolean NO_PROBE = false;
    private static final String HEALTHY = "";
    private static final String PENDING = "\"topology.max.spout.pending\": 200";
    private static final String SOON = "\"topology.message.timeout.secs\": 5";
    private static final String SMALL_HEAP = "\"topology.worker.childopts\": \"-Xmx160m\"";
    private static final Fields KEY = new Fields("key");
    private static final String CLOCK =
            "in: {type: generator, properties: {rate: 20, fields: [{name: n, kind: sequence}, {name: time, kind: time}]}}\n";
    private static final String WINDOW =
            "total: {type: aggregate, inputs: [%s], properties: {figures: [{name: records}], window: 1s, time: time, lateness: 0s}}\n";

    @AutoClose
    private DoctorSandbox sandbox;

    private Path folder;

    @BeforeEach
    void open(@TempDir Path temporary) throws Exception {
        folder = temporary;
        sandbox = new DoctorSandbox(folder);
    }

    private static Step step(int millis) {
        return new Step(millis, 1, Fault.NONE);
    }

    private static Step step(Fault fault) {
        return new Step(0, 1, fault);
    }

    /** {@code in -> first -> middle -> last}. */
    private static FaultCase chain(
            String name, String expected, boolean probed, String config, int rate, Step first, Step middle, Step last) {
        return coded(name, expected, probed, config, builder -> {
            builder.setSpout("in", new Source(rate, 0));
            builder.setBolt("first", first).shuffleGrouping("in");
            builder.setBolt("middle", middle).shuffleGrouping("first");
            builder.setBolt("last", last).shuffleGrouping("middle");
        });
    }

    /** {@code in} feeds {@code left} and {@code right}, which both feed {@code join}. */
    private static FaultCase diamond(
            String name, String expected, boolean probed, String config, Step left, Step right) {
        return coded(name, expected, probed, config, builder -> {
            builder.setSpout("in", new Source(60, 0));
            builder.setBolt("left", left, 2).shuffleGrouping("in");
            builder.setBolt("right", right, 2).shuffleGrouping("in");
            builder.setBolt("join", step(0)).fieldsGrouping("left", KEY).fieldsGrouping("right", KEY);
        });
    }

    /** Two spouts feed {@code count} by key. */
    private static FaultCase keyed(String name, String expected, boolean probed, int hotPercent, int millis) {
        return coded(name, expected, probed, PENDING, builder -> {
            builder.setSpout("web", new Source(40, hotPercent));
            builder.setSpout("app", new Source(40, hotPercent));
            builder.setBolt("count", step(millis), 4).fieldsGrouping("web", KEY).fieldsGrouping("app", KEY);
            builder.setBolt("store", step(0)).shuffleGrouping("count");
        });
    }

    private static FaultCase throttled(String name, boolean probed) {
        return coded(name, "THROTTLING in", probed, "\"topology.max.spout.pending\": 2", builder -> {
            builder.setSpout("in", new Source(100, 0));
            builder.setBolt("call", step(60), 10).shuffleGrouping("in");
        });
    }

    @Test
    void theCommonFaults() throws Exception {
        sandbox.examine(
                // Small queues and no max pending, so that back-pressure reaches the spout.
                chain(
                        "pressed",
                        "BOTTLENECK last",
                        PROBE,
                        "\"topology.executor.receive.buffer.size\": 64",
                        100,
                        step(3),
                        step(8),
                        step(25)),
                keyed("hot-key", "SKEW count", NO_PROBE, 80, 20),
                diamond("never-acks", "TIMEOUTS right", NO_PROBE, SOON, step(0), step(Fault.NEVER_ACKS)),
                chain("reports", "ERRORS middle", PROBE, PENDING, 50, step(0), step(Fault.REPORTS), step(0)),
                chain(
                        "old-error",
                        HEALTHY,
                        PROBE,
                        PENDING,
                        50,
                        step(Fault.REPORTS_ONCE),
                        step(1),
                        step(Fault.ACKS_IN_BATCHES)));
    }

    /** A sink that is refused, and a script that fails on one record as if a service were down. */
    @Test
    @Tag("long")
    void aStalledSinkAndAPoisonRecord() throws Exception {
        Files.writeString(
                Files.createDirectories(folder.resolve("multilang/resources")).resolve("check.py"), """
        from check_base import CheckBase

        class Check(CheckBase):
            def process(self, input):
                if input.n == 20:
                    raise ConnectionError("no route for order 20")
                self.emit(input.n)

        Check().run()
        """);
        HttpServer service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.createContext("/", exchange -> ReplayServer.reply(exchange, 503, "busy"));
        service.start();
        try {
            sandbox.examine(
                    drawn(
                                    "stalled",
                                    "STALLED_SINK post",
                                    PROBE,
                                    CLOCK + """
        post: {type: webhook, inputs: [{from: in}], properties: {url: "http://127.0.0.1:%d/"}}
        """.formatted(service.getAddress().getPort()))
                            .saying("rows waiting.*503"),
                    drawn("poison", "POISON_RECORD check", PROBE, CLOCK + """
        bad-share: {type: filter, inputs: [{from: in}], properties: {condition: 1 / (n % 5) >= 0}}
        check: {type: script-bolt, inputs: [{from: in}], properties: {script: check.py, streams: [{name: default, fields: "n: long"}]}}
        """ + WINDOW.formatted("{from: in}"))
                            .saying("ConnectionError: no route for order 20. The windows of total wait for it"));
        } finally {
            service.stop(0);
        }
    }

    @Test
    @Tag("long")
    void ticksFailingTuplesAndASourceThatCannotRead() throws Exception {
        sandbox.examine(
                drawn("no-input", "SOURCE_DOWN in", PROBE, "in: {type: log-tail, properties: {path: absent.log}}")
                        .saying("There is no file"),
                chain("ticks", "TICKS middle", PROBE, PENDING, 50, step(0), step(Fault.SLOW_TICKS), step(0))
                        .saying("spends (8.|9.|100)% of"),
                chain("ticks-rest", "TICKS middle", NO_PROBE, PENDING, 50, step(0), step(Fault.SLOW_TICKS), step(0)),
                chain("fails-all", "ERRORS last", PROBE, PENDING, 50, step(0), step(0), step(Fault.FAILS_ALL)));
    }

    @Test
    @Tag("long")
    void aHeldWatermarkFullStateAndGrowingLag() throws Exception {
        ScheduledExecutorService producer = Executors.newSingleThreadScheduledExecutor();
        try (Redis redis = new Redis()) {
            ScheduledFuture<?> unused = producer.scheduleAtFixedRate(
                    () -> redis.client().xadd("orders", StreamEntryID.NEW_ENTRY, Map.of("n", "1")),
                    0,
                    10,
                    TimeUnit.MILLISECONDS);
            sandbox.examine(
                    drawn(
                                    "held",
                                    "HELD_WATERMARK total",
                                    PROBE,
                                    CLOCK + """
        late: {type: log-tail, properties: {path: absent.log, format: json, fields: [{name: n, type: long}, {name: time, type: timestamp}]}}
        """ + WINDOW.formatted("{from: in}, {from: late}"))
                            .saying("for late.*windows open"),
                    drawn("full", "FULL_STATE count", "topology.worker.childopts: -Xmx160m", """
        in: {type: generator, properties: {rate: 3000, fields: [{name: n, kind: sequence}, {name: key, kind: text, values: "{n}%s"}, {name: time, kind: time}]}}
        count:
          type: aggregate
          inputs: [{from: in, grouping: fields, fields: [key]}]
          properties: {key: [key], figures: [{name: records}], window: 1d, time: time, lateness: 0s}
        """.formatted(
                                            "x".repeat(2_000)))
                            .saying("keys. It holds \\d\\d MB"),
                    drawn("behind", "BOTTLENECK slow", PROBE, """
        in: {type: redis-stream, properties: {url: '%s', password: '${secret:p}', stream: orders, group: g, fields: [{name: n, type: long}]}}
        slow:
          type: filter
          inputs: [{from: in}]
          properties:
            condition: new java.util.concurrent.CompletableFuture<Boolean>().completeOnTimeout(true, 25, java.util.concurrent.TimeUnit.MILLISECONDS).join()
        """.formatted(redis.url()))
                            .saying("of the (9.|10.)/s offered.*falls behind.*arrive at (9.|10.)/s"));
        } finally {
            producer.shutdownNow();
        }
    }

    @Test
    @Tag("long")
    void bottlenecksAndSkew() throws Exception {
        sandbox.examine(
                chain(
                        "pressed-rest",
                        "BOTTLENECK last",
                        NO_PROBE,
                        "\"topology.executor.receive.buffer.size\": 64",
                        100,
                        step(3),
                        step(8),
                        step(25)),
                diamond(
                        "slow-branch",
                        "BOTTLENECK left",
                        NO_PROBE,
                        PENDING + ", \"topology.workers\": 2",
                        step(60),
                        step(2)),
                chain(
                        "fan-out",
                        "BOTTLENECK middle",
                        NO_PROBE,
                        "\"topology.acker.executors\": 0",
                        20,
                        new Step(5, 6, Fault.NONE),
                        step(15),
                        step(0)),
                chain("overdue", "BOTTLENECK first", PROBE, SOON, 100, step(30), step(0), step(0)),
                keyed("hot-key-probed", "SKEW count", PROBE, 70, 25));
    }

    @Test
    @Tag("long")
    void lostAndFailedTuples() throws Exception {
        sandbox.examine(
                chain("drops", "TIMEOUTS middle", PROBE, SOON, 100, step(0), step(Fault.DROPS_SOME), step(0)),
                chain(
                        "hangs",
                        "TIMEOUTS last",
                        NO_PROBE,
                        SOON + ", " + PENDING,
                        50,
                        step(0),
                        step(0),
                        step(Fault.HANGS)),
                diamond("fails", "ERRORS left", NO_PROBE, PENDING, step(Fault.FAILS_SILENTLY), step(0)),
                throttled("throttled", PROBE),
                throttled("throttled-rest", NO_PROBE));
    }

    @Test
    @Tag("long")
    void workersInTrouble() throws Exception {
        sandbox.examine(
                diamond("throws", "CRASH_LOOP right", PROBE, PENDING, step(0), step(Fault.THROWS)),
                chain("hoards", "MEMORY", PROBE, SMALL_HEAP, 50, step(0), step(Fault.HOARDS), step(0)),
                chain("leaks", "MEMORY first", NO_PROBE, SMALL_HEAP, 50, step(Fault.LEAKS), step(0), step(0)));
    }

    @Test
    @Tag("long")
    void workersThatNeverStartKeepEverySlot() throws Exception {
        DoctorSandbox.RunningCase hog = sandbox.start(coded(
                "hog",
                "CRASH_LOOP",
                NO_PROBE,
                "\"topology.workers\": 16, \"topology.worker.childopts\": \"-XX:+NoSuchOption\"",
                builder -> builder.setSpout("in", new Source(1, 0), 16)));
        Await.until(
                "every slot to be taken",
                () -> sandbox.cluster().read(hog.topology.id()).workers().size() == 16);

        sandbox.examine(keyed("no-slot", "UNSCHEDULED", NO_PROBE, 0, 0));
    }

    @Test
    @Tag("long")
    void drawnTopologies() throws Exception {
        HttpServer service = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        service.createContext("/", exchange -> {
            LockSupport.parkNanos(40_000_000);
            ReplayServer.reply(exchange, 200, "ok");
        });
        service.start();
        String source = "in: {type: generator, properties: {rate: %d, fields: [{name: n, values: 1..1000}]}}\n";
        String hook = source.formatted(100) + """
                pass: {type: filter, inputs: [{from: in}], properties: {condition: n > 0}}
                post: {type: webhook, inputs: [{from: pass}], properties: {url: "http://127.0.0.1:%d/"}}
                """.formatted(service.getAddress().getPort());
        try {
            sandbox.examine(
                    drawn("slow-service", "BOTTLENECK post", PROBE, hook),
                    drawn("slow-service-rest", "BOTTLENECK post", NO_PROBE, hook),
                    drawn("rejects", "ERRORS divide", PROBE, source.formatted(100) + """
                            divide: {type: filter, inputs: [{from: in}], properties: {condition: 1 / (n % 20) >= 0}}
                            out: {type: file-sink, inputs: [{from: divide}], properties: {path: rejects.jsonl}}
                            """),
                    drawn("counts", HEALTHY, PROBE, source.formatted(500) + """
                            count: {type: count, executors: 2, inputs: [{from: in, grouping: fields, fields: [n]}], properties: {key: [n]}}
                            out: {type: file-sink, inputs: [{from: count}], properties: {path: counts.jsonl}}
                            """));
        } finally {
            service.stop(0);
        }
    }

    @Test
    @Tag("long")
    void healthyTopologies() throws Exception {
        sandbox.examine(
                keyed("even-keys", HEALTHY, NO_PROBE, 0, 20),
                keyed("harmless-hot-key", HEALTHY, PROBE, 80, 0),
                diamond("two-workers", HEALTHY, NO_PROBE, PENDING + ", \"topology.workers\": 2", step(5), step(2)),
                chain(
                        "no-ackers",
                        HEALTHY,
                        PROBE,
                        "\"topology.acker.executors\": 0",
                        20,
                        new Step(5, 6, Fault.NONE),
                        step(0),
                        step(0)));
    }

    @Test
    @Tag("long")
    void aHealthyTopologyHasNoFindingWhileItIsOperated() throws Exception {
        Cluster cluster = sandbox.cluster();
        DoctorSandbox.RunningCase running =
                sandbox.start(diamond("operated", HEALTHY, PROBE, PENDING + ", " + SOON, step(5), step(2)));
        Await.until("it to be judged", running::poll);

        cluster.deactivate(running.topology);
        Await.until(
                "it to be seen inactive",
                () -> !running.poll() && running.diagnosis().unjudged().contains("inactive"));
        cluster.activate(running.topology);
        Await.until("it to be judged again", running::poll);

        ExecutorService operator = Executors.newSingleThreadExecutor();
        Future<Rebalance.Result> rebalanced = operator.submit(() -> cluster.deployer()
                .rebalance(
                        running.topology, new Rebalance(OptionalInt.of(2), Map.of("left", 1), Duration.ofSeconds(3))));
        operator.shutdown();
        Await.until(
                "it to be judged as rebalanced",
                () -> running.poll()
                        && running.diagnosis()
                                        .performance()
                                        .flatMap(now -> now.bolt("left"))
                                        .orElseThrow()
                                        .executors()
                                == 1);
        assertThat(rebalanced.get().asRequested()).isTrue();
    }
}
