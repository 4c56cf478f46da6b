package dev.isobar.engine.host;

import dev.isobar.components.probe.QueueWatcher;
import dev.isobar.components.probe.protocol.ConfigKeys;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.policy.IWaitStrategy;
import org.apache.storm.policy.IWaitStrategy.WaitSituation;
import org.apache.storm.utils.ObjectReader;
import org.jspecify.annotations.Nullable;

/**
 * What an idle executor does: it sleeps, four times as long each time that it finds nothing. Storm's own strategy first polls a
 * thousand times, and between bundles that would take more processor time than the records do. Where long sleeps are allowed,
 * a bolt leaves its polling to the {@link QueueWatcher}.
 */
public final class BackoffWait implements IWaitStrategy {
    private static final long SHORTEST_NANOS = 500_000;
    private static final int LAST_STEP = 8;
    private static final long BUSY_NANOS = 1_000_000;
    public static final int USUAL_LONGEST_MILLIS = 2;

    private static final long USUAL_LONGEST_NANOS = TimeUnit.MILLISECONDS.toNanos(USUAL_LONGEST_MILLIS);

    private long longestNanos;

    // Only where sleeps may be longer than usual, and the probe is on. A spout has no sleeper.
    private @Nullable QueueWatcher queues;
    private QueueWatcher.@Nullable Sleeper sleeper;

    private long wokeAt;

    @Override
    public void prepare(Map<String, Object> config, WaitSituation situation) {
        longestNanos = TimeUnit.MILLISECONDS.toNanos(
                ObjectReader.getInt(config.get(ConfigKeys.LONGEST_WAIT_MILLIS), USUAL_LONGEST_MILLIS));
        queues =
                longestNanos > USUAL_LONGEST_NANOS ? QueueWatcher.ofThisWorker().orElse(null) : null;
        if (queues != null && situation == WaitSituation.BOLT_WAIT) {
            sleeper = queues.add(longestNanos / 2);
        }
    }

    @Override
    public int idle(int count) throws InterruptedException {
        long now = System.nanoTime();
        // Under load a long sleep would hold up the other executors.
        boolean isLoaded = queues != null && queues.isLoaded(now);
        // After a mere tuple or two, no more are likely to follow soon.
        int step = count == 0 && queues != null && !isLoaded && now - wokeAt < BUSY_NANOS ? LAST_STEP : count;
        long nanos = SHORTEST_NANOS << (2 * step);
        if (isLoaded || sleeper == null || nanos <= USUAL_LONGEST_NANOS || !sleeper.sleep()) {
            LockSupport.parkNanos(Math.min(isLoaded ? Math.min(nanos, USUAL_LONGEST_NANOS) : nanos, longestNanos));
        }
        wokeAt = System.nanoTime();
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return Math.min(step + 1, LAST_STEP);
    }
}
