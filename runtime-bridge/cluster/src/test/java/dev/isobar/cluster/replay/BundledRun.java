package dev.isobar.cluster.replay;

import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.counting.RawCounts;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.RateTracker;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.StreamNames;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Storm's own numbers for {@code in -> parse -> out}, a second at a time. Each tuple takes {@code parse} 1.9 ms. */
public final class BundledRun {
    public static final StreamId IN = new StreamId("in", "default");
    public static final StreamId PARSED = new StreamId("parse", "default");

    private static final WorkerSlot WORKER = new WorkerSlot("a", 6700);
    private static final TopologyConfig CONFIG = new TopologyConfig(
            Map.of("executor.metrics.frequency.secs", "1", "topology.stats.sample.rate", "1", "isobar.plan", "{}"));

    /** Whether {@code parse} emits what it takes. */
    public boolean passes = true;

    public int rejectsPerSecond;

    private final RateTracker tracker = new RateTracker();
    private int second;
    private long singles;
    private long bundles;
    private long rejected;

    /** Runs at these tuples a second, and gives the last reading. */
    public LiveTopology run(int seconds, int singleRecords, int bundlesOfRecords) {
        for (int left = seconds; ; left--) {
            second++;
            singles += singleRecords;
            bundles += bundlesOfRecords;
            rejected += rejectsPerSecond;
            LiveTopology live = tracker.update(reading());
            if (left <= 1) {
                return live;
            }
        }
    }

    private TopologyReading reading() {
        ComponentCounter in = new ComponentCounter("in", ComponentKind.SPOUT, CONFIG);
        ComponentCounter parse = new ComponentCounter("parse", ComponentKind.BOLT, CONFIG);
        ComponentCounter out = new ComponentCounter("out", ComponentKind.BOLT, CONFIG);
        Map.of("default", singles, StreamNames.bundlesOf("default"), bundles).forEach((stream, tuples) -> {
            in.addOutput(stream, RawCounts.emitted(tuples, tuples).plus(RawCounts.completed(tuples, 0, 50)));
            parse.addInput(new StreamId("in", stream), RawCounts.executed(tuples, tuples, 0, 1.9, 1.9));
            long passed = passes ? tuples : 0;
            parse.addOutput(stream, RawCounts.emitted(passed, passed));
            out.addInput(new StreamId("parse", stream), RawCounts.executed(passed, passed, 0, 0.1, 0.1));
        });
        parse.addOutput(StreamNames.ERRORS, RawCounts.emitted(rejected, 0));
        Optional<Duration> uptime = ComponentCounter.uptime(second);
        long all = singles + bundles;
        // As through Storm UI, an executor has only its totals.
        in.addExecutor(1, 1, WORKER, uptime, RawCounts.emitted(all, all).plus(RawCounts.completed(all, 0, 50)));
        parse.addExecutor(
                2, 2, WORKER, uptime, RawCounts.emitted(all, all).plus(RawCounts.executed(all, all, 0, 1.9, 1.9)));
        out.addExecutor(3, 3, WORKER, uptime, RawCounts.executed(all, all, 0, 0.1, 0.1));
        return new TopologyReading(
                new TopologySummary("shop-1", "shop", TopologyStatus.ACTIVE, Duration.ofSeconds(second), 1, 3, 3),
                Instant.parse("2025-01-01T00:00:00Z").plusSeconds(second),
                CONFIG,
                List.of(in.finish(1, 1, List.of()), parse.finish(1, 1, List.of()), out.finish(1, 1, List.of())),
                List.of(
                        new WireReading(IN, "parse", GroupingReading.named("shuffle")),
                        new WireReading(PARSED, "out", GroupingReading.named("shuffle"))),
                List.of(new WorkerReading(WORKER, uptime, Map.of("in", 1, "parse", 1, "out", 1))));
    }
}
