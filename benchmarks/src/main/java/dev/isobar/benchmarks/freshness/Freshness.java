package dev.isobar.benchmarks.freshness;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.Poller;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.logviewer.LogViewers;
import dev.isobar.cluster.nimbus.NimbusCluster;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.jar.ProbeJar;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.daemon.SandboxTimings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.apache.storm.Config;
import org.apache.storm.topology.TopologyBuilder;
import org.apache.storm.utils.Utils;

/** Watches one topology with the probe and one without, and measures the greatest age of the count that each shows. */
public final class Freshness implements Benchmark {
    /** A little over Storm's reporting interval, so that each round includes the moment just before a report. */
    private static final Duration ROUND = Duration.ofSeconds(63);

    private static final Duration SAMPLE_INTERVAL = Duration.ofMillis(20);
    private static final String SPOUT = "clock";

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Path empty = bench.scratch().resolve("empty.jar");
        Path jar = bench.scratch().resolve("probed.jar");
        new JarOutputStream(Files.newOutputStream(empty), new Manifest()).close();
        ProbeJar.copyWithProbe(empty, jar);
        try (Sandbox sandbox = Sandbox.start(bench.scratch(), SandboxTimings.STOCK);
                LogPageServer viewer = new LogPageServer(sandbox.workerLogs())) {
            Cluster cluster = new NimbusCluster(sandbox.clientConfig(), new LogViewers(viewer, HttpAccess.anonymous()));
            try (PolledTopology probed = new PolledTopology(cluster, "probed", jar);
                    PolledTopology plain = new PolledTopology(cluster, "plain", empty)) {
                PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(4));
                while (probed.count == 0 || plain.count == 0) {
                    if (!deadline.pause()) {
                        throw new IllegalStateException("A topology never reported");
                    }
                }
                for (int round = 0; round < bench.rounds().orElse(2); round++) {
                    probed.maxAges.add(0.0);
                    plain.maxAges.add(0.0);
                    for (long end = System.nanoTime() + ROUND.toNanos(); System.nanoTime() - end < 0; ) {
                        probed.sampleAge(round);
                        plain.sampleAge(round);
                        Thread.sleep(SAMPLE_INTERVAL.toMillis());
                    }
                }
                return List.of(new Ratio(
                        "The oldest number on show, on stock settings",
                        "s",
                        new Series("Storm's reports", plain.maxAges),
                        new Series("the probe", probed.maxAges)));
            }
        }
    }

    /** A topology, polled as the window polls a topology on a cluster. */
    private static final class PolledTopology implements AutoCloseable {
        final List<Double> maxAges = new ArrayList<>();
        volatile long count;

        private final long startMillis = System.currentTimeMillis();
        private final Poller<LiveTopology> poller;

        PolledTopology(Cluster cluster, String name, Path jar) throws Exception {
            TopologyBuilder builder = new TopologyBuilder();
            builder.setSpout(SPOUT, new ClockSpout(startMillis));
            ObjectNode config = JsonNodeFactory.instance.objectNode();
            config.put(
                    Config.TOPOLOGY_CLASSPATH,
                    TopologyJar.homeOf(ClockSpout.class.getName()).toString());
            String id = cluster.submit(
                            new Submission(
                                    name,
                                    jar,
                                    Utils.thriftSerialize(builder.createTopology()),
                                    config.toString(),
                                    Map.of()),
                            (bytes, total) -> {})
                    .id();
            poller = Poller.start(
                    new TopologyWatch(cluster, id, Monitor.STORM_INTERVAL)::refresh,
                    Monitor.POLL_INTERVAL,
                    update -> count = update.value()
                            .flatMap(live -> live.component(SPOUT))
                            .map(spout -> spout.reading().counts().emitted().orElse(0))
                            .orElse(0L));
        }

        void sampleAge(int round) {
            maxAges.set(
                    round,
                    Math.max(maxAges.get(round), (double) (System.currentTimeMillis() - startMillis - count) / 1e3));
        }

        @Override
        public void close() {
            poller.close();
        }
    }
}
