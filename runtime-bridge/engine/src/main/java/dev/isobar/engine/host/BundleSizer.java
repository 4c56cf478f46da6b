package dev.isobar.engine.host;

import java.util.concurrent.TimeUnit;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;

/**
 * Decides from the rate of its acks how many records a source task reads for one bundle, and how many it has under way. Both
 * are what the topology gets through in a fixed time, so a slow bolt is never handed more than it can finish promptly.
 */
final class BundleSizer {
    /** Below this many records a second, in all of the source's tasks, each is a tuple of its own. */
    private static final double LEAST_RATE = 2_000;

    /** Nor are a task's first records bundled, so that a short input is counted exactly by Storm too. */
    private static final long LEAST_RECORDS = 5_000;

    private static final double SECONDS_PER_BUNDLE = 0.002;

    /** The records of one read are divided among a bolt's tasks, so a read is larger by their number, up to this. */
    private static final int MOST_SHARES = 12;

    private static final double SECONDS_UNDER_WAY = 0.25;
    private static final long MOST_BYTES_UNDER_WAY = 16 << 20;
    private static final long PERIOD_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    /** The share of the rate that is kept from one period to the next. */
    private static final double DECAY = 0.8;

    private final int maxPending;
    private final int shares;
    private final double leastRate;
    private long periodStart;
    private long acked;
    private long ackedInAll;
    private double rate;

    BundleSizer(TopologyContext context, int maxPending, long nanos) {
        int mostTasks = context.getRawTopology().get_bolts().keySet().stream()
                .filter(bolt -> !Utils.isSystemId(bolt))
                .mapToInt(bolt -> context.getComponentTasks(bolt).size())
                .max()
                .orElse(1);
        this.shares = Math.max(1, Math.min(MOST_SHARES, mostTasks));
        this.leastRate = LEAST_RATE / Math.min(shares, Tasks.count(context));
        this.maxPending = maxPending;
        this.periodStart = nanos;
    }

    void acked(int records) {
        acked += records;
        ackedInAll += records;
    }

    /** How many records to read for the next bundles, or 1 for no bundle. */
    int size(long nanos) {
        long passed = nanos - periodStart;
        if (passed >= PERIOD_NANOS) {
            double kept = Math.pow(DECAY, (double) passed / PERIOD_NANOS);
            rate = kept * rate + (1 - kept) * (double) acked * 1e9 / (double) passed;
            periodStart = nanos;
            acked = 0;
        }
        return sendsSingly() ? 1 : (int) (shares * Math.min(Bundle.MOST_RECORDS, rate * SECONDS_PER_BUNDLE));
    }

    private boolean sendsSingly() {
        return rate < leastRate || ackedInAll < LEAST_RECORDS;
    }

    /**
     * Whether to read more, with this much under way. When acks stop, single records follow the bundles up to max spout pending,
     * since the bundles alone would be too few for a stall to show in Storm's sampled counts.
     */
    boolean hasRoom(InFlightTuples underWay) {
        if (sendsSingly()) {
            return underWay.singleCount() < maxPending;
        }
        return underWay.count() < maxPending
                || (underWay.count() < rate * SECONDS_UNDER_WAY && underWay.bundledBytes() < MOST_BYTES_UNDER_WAY);
    }
}
