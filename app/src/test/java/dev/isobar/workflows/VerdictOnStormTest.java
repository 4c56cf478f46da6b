package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.ForwardingCluster;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.jar.ProbeJar;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.daemon.SandboxTimings;
import dev.isobar.sandbox.testing.TopologyJar;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Faults in turn, in a topology of plain Storm code with the probe, on two workers that report every 60 s. */
@Tag("long")
class VerdictOnStormTest {
    private final List<Verdict> seen = new ArrayList<>();
    private volatile boolean viewerDown;
    private TopologyWatch watch;

    /** The topology's own classes. */
    static final class Parts {
        /** Emits about 100 tracked tuples a second. */
        static final class Numbers extends BaseRichSpout {
            private transient SpoutOutputCollector collector;
            private long next;

            @Override
            public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
                this.collector = collector;
            }

            @Override
            public void nextTuple() {
                LockSupport.parkNanos(10_000_000);
                next++;
                collector.emit(new Values(next), next);
            }

            @Override
            public void declareOutputFields(OutputFieldsDeclarer declarer) {
                declarer.declare(new Fields("n"));
            }
        }

        /** Hangs, or fails every tuple, while a file of that name exists. */
        static final class Store extends BaseRichBolt {
            private final String folder;
            private transient OutputCollector collector;

            Store(String folder) {
                this.folder = folder;
            }

            @Override
            public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
                this.collector = collector;
            }

            @Override
            public void execute(Tuple tuple) {
                while (Files.exists(Path.of(folder, "hang"))) {
                    LockSupport.parkNanos(50_000_000);
                }
                if (Files.exists(Path.of(folder, "fail"))) {
                    collector.fail(tuple);
                } else {
                    collector.ack(tuple);
                }
            }

            @Override
            public void declareOutputFields(OutputFieldsDeclarer declarer) {}
        }
    }

    @Test
    void eachFaultIsOneStretchOfItsVerdict(@TempDir Path folder) throws Exception {
        TopologyBuilder builder = new TopologyBuilder();
        builder.setSpout("source", new Parts.Numbers());
        builder.setBolt("store", new Parts.Store(folder.toString())).shuffleGrouping("source");
        Path jar = folder.resolve("probed.jar");
        ProbeJar.copyWithProbe(TopologyJar.pack(folder, Parts.class), jar);
        try (Sandbox sandbox = Sandbox.start(folder.resolve("sandbox"), SandboxTimings.STOCK)) {
            String config = "{\"topology.workers\": 2, \"topology.max.spout.pending\": 500}";
            String id = sandbox.cluster()
                    .submit(
                            new Submission(
                                    "drill", jar, Utils.thriftSerialize(builder.createTopology()), config, Map.of()),
                            (sent, total) -> {})
                    .id();
            watch = new TopologyWatch(withViewerSwitch(sandbox.cluster()), id, Duration.ofSeconds(2));
            await(Cause.PROGRESSING);
            assertThat(seen).noneMatch(verdict -> verdict.state().isTrouble());

            viewerDown = true;
            await(Cause.PROBE_UNHEARD);
            viewerDown = false;
            awaitRecoveryFrom(Cause.PROBE_UNHEARD);

            for (Map.Entry<String, Cause> fault :
                    List.of(Map.entry("hang", Cause.SINK_STALLED), Map.entry("fail", Cause.TUPLES_FAILING))) {
                Path flag = Files.createFile(folder.resolve(fault.getKey()));
                assertThat(await(fault.getValue()).verdict().component()).contains("store");
                Files.delete(flag);
                awaitRecoveryFrom(fault.getValue());
            }

            WorkerReading victim = watch.refresh().reading().workers().stream()
                    .filter(worker -> worker.tasks().containsKey("store"))
                    .findFirst()
                    .orElseThrow();
            Path pid = sandbox.workerLogs().resolve(id + "/" + victim.worker().port() + "/worker.pid");
            ProcessHandle.of(Long.parseLong(Files.readString(pid).strip()))
                    .orElseThrow()
                    .destroyForcibly();
            await(Cause.WORKER_DOWN);
            assertThat(awaitRecoveryFrom(Cause.WORKER_DOWN).restarts()).isOne();
        }
    }

    private Cluster withViewerSwitch(Cluster cluster) throws IOException {
        ReplayServer closed = ReplayServer.start();
        closed.close();
        Logs unreachable = RestCluster.at(closed.address()).logs();
        return new ForwardingCluster() {
            @Override
            public Cluster delegate() {
                return cluster;
            }

            @Override
            public Logs logs() {
                return viewerDown ? unreachable : cluster.logs();
            }
        };
    }

    private LiveTopology awaitRecoveryFrom(Cause cause) throws Exception {
        LiveTopology live = await(Cause.PROGRESSING);
        assertThat(seen.subList(0, seen.size() - 1)).allMatch(verdict -> verdict.cause() == cause);
        return live;
    }

    /** Prints how long it took, which depends on the machine and so is not asserted. */
    private LiveTopology await(Cause cause) throws Exception {
        seen.clear();
        Instant start = Instant.now();
        while (true) {
            LiveTopology live = watch.refresh();
            Duration took = Duration.between(start, Instant.now());
            seen.add(live.verdict());
            if (live.verdict().cause() == cause) {
                System.out.printf("After %d s: %s%n", took.toSeconds(), live.verdict());
                return live;
            }
            assertThat(took).as("waiting for %s at %s", cause, live.verdict()).isLessThan(Duration.ofMinutes(4));
            Thread.sleep(500);
        }
    }
}
