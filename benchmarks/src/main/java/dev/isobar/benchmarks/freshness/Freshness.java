package dev.isobar.benchmarks.freshness;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.benchmarks.harness.Target;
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

/** Watches the same topology with and without the probe, at once, and notes how old the count on show gets. */
public final class Freshness implements Benchmark {
    /** A little over Storm's interval, so that each round holds its oldest number. */
    private static final Duration ROUND = Duration.ofSeconds(63);

    private static final Duration GLANCE = Duration.ofMillis(20);
    private static final String SPOUT = "metronome";

    @Override
    public String name() {
        return "freshness";
    }

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Path empty = bench.scratch().resolve("empty.jar");
        Path jar = bench.scratch().resolve("probed.jar");
        new JarOutputStream(Files.newOutputStream(empty), new Manifest()).close();
        ProbeJar.copyWithProbe(empty, jar);
        try (Sandbox sandbox = Sandbox.start(bench.scratch(), SandboxTimings.STOCK);
                LogPageServer viewer = new LogPageServer(sandbox.workerLogs())) {
            Cluster cluster = new NimbusCluster(sandbox.clientConfig(), new LogViewers(viewer, HttpAccess.anonymous()));
            try (Screen probed = new Screen(cluster, "probed", jar);
                    Screen plain = new Screen(cluster, "plain", empty)) {
                PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(4));
                while (probed.count == 0 || plain.count == 0) {
                    if (!deadline.pause()) {
                        throw new IllegalStateException("A topology never reported");
                    }
                }
                for (int round = 0; round < bench.rounds().orElse(2); round++) {
                    probed.oldest.add(0.0);
                    plain.oldest.add(0.0);
                    for (long end = System.nanoTime() + ROUND.toNanos(); System.nanoTime() - end < 0; ) {
                        probed.glance(round);
                        plain.glance(round);
                        Thread.sleep(GLANCE.toMillis());
                    }
                }
                return List.of(new Ratio(
                        "The oldest number on show, on stock settings",
                        "s",
                        new Series("Storm's reports", plain.oldest),
                        new Series("the probe", probed.oldest),
                        Target.atLeast(30)));
            }
        }
    }

    /** A topology, polled as the window polls one on a cluster. */
    private static final class Screen implements AutoCloseable {
        final List<Double> oldest = new ArrayList<>();
        volatile long count;

        private final long startMillis = System.currentTimeMillis();
        private final Poller<LiveTopology> poller;

        Screen(Cluster cluster, String name, Path jar) throws Exception {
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

        void glance(int round) {
            oldest.set(
                    round,
                    Math.max(oldest.get(round), (double) (System.currentTimeMillis() - startMillis - count) / 1e3));
        }

        @Override
        public void close() {
            poller.close();
        }
    }
}
