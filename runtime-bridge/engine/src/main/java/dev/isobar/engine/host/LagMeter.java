package dev.isobar.engine.host;

import dev.isobar.api.Source;
import dev.isobar.components.probe.protocol.TaskProgress;
import dev.isobar.engine.deployment.Lineage;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Asks a source for its lag. It runs as a loop of its own, because Storm stops calling a spout that is held back, which is
 * when the lag matters.
 */
final class LagMeter implements Environment.Work {
    static final Duration EVERY = Duration.ofSeconds(1);

    /** Beyond this many partitions or files, the rest are reported as one. */
    static final int MOST_SPLITS = 64;

    private static final Logger LOG = LoggerFactory.getLogger(LagMeter.class);
    private static final long STALE_NANOS = TimeUnit.SECONDS.toNanos(5);

    private record Measurement(List<TaskProgress.Split> splits, long nanos) {}

    /** A split has had lag at this acked position since this time. */
    private record Standstill(long position, long since) {}

    private final Lineage lineage;
    private final int task;
    private final Duration pause;
    private final Supplier<SavedOffsets.@Nullable Progress> progress;
    private final LongSupplier nanos;
    private Map<String, Standstill> standstills = Map.of();
    private volatile @Nullable Measurement latest;

    /** {@code pause} is the time between two records at the source's set rate, which is no standstill. */
    LagMeter(
            Lineage lineage,
            int task,
            Duration pause,
            Supplier<SavedOffsets.@Nullable Progress> progress,
            LongSupplier nanos) {
        this.lineage = lineage;
        this.task = task;
        this.pause = pause;
        this.progress = progress;
        this.nanos = nanos;
    }

    /** Nothing while the source does not answer, so that an old lag is not taken for the present one. */
    TaskProgress report() {
        Measurement last = latest;
        return last == null || nanos.getAsLong() - last.nanos() > STALE_NANOS
                ? TaskProgress.NONE
                : TaskProgress.of(last.splits());
    }

    @Override
    public boolean step() {
        SavedOffsets.Progress offered = progress.get();
        Source.Records reader = offered == null ? null : offered.reader();
        if (offered != null && reader != null) {
            Map<String, Long> acked = new HashMap<>();
            offered.offsets().forEach((split, offset) -> acked.put(split, offset.position()));
            try {
                measure(reader.lag(Map.copyOf(acked)), acked);
            } catch (IOException | RuntimeException e) {
                // Reading reports an outage of the service. The message is left out, as it may hold a secret.
                LOG.debug("The source cannot tell its lag: {}", e.getClass().getName());
            }
        }
        return false;
    }

    private void measure(List<Source.Lag> lags, Map<String, Long> acked) {
        long now = nanos.getAsLong();
        Map<String, Standstill> still = new HashMap<>();
        List<TaskProgress.Split> splits = new ArrayList<>();
        for (Source.Lag lag : lags) {
            long position = acked.getOrDefault(lag.split(), 0L);
            Standstill before = standstills.get(lag.split());
            long since = lag.amount() > 0 && before != null && before.position() == position ? before.since() : now;
            if (lag.amount() > 0) {
                still.put(lag.split(), new Standstill(position, since));
            }
            splits.add(new TaskProgress.Split(
                    lineage.split(lag.split()),
                    lag.name(),
                    Math.max(0, lag.amount()),
                    lag.unit() == Source.Lag.Unit.BYTES,
                    Math.max(0, TimeUnit.NANOSECONDS.toMillis(now - since) - pause.toMillis())));
        }
        standstills = still;
        latest = new Measurement(splits.size() <= MOST_SPLITS ? splits : withTheRestAsOne(splits), now);
    }

    private List<TaskProgress.Split> withTheRestAsOne(List<TaskProgress.Split> splits) {
        splits.sort(Comparator.comparingLong(TaskProgress.Split::stuckMs)
                .thenComparingLong(TaskProgress.Split::lag)
                .reversed());
        List<TaskProgress.Split> rest = splits.subList(MOST_SPLITS - 1, splits.size());
        List<TaskProgress.Split> kept = new ArrayList<>(splits.subList(0, MOST_SPLITS - 1));
        kept.add(new TaskProgress.Split(
                0,
                "others of task " + task,
                rest.stream().mapToLong(TaskProgress.Split::lag).sum(),
                rest.get(0).inBytes(),
                rest.get(0).stuckMs()));
        return kept;
    }
}
