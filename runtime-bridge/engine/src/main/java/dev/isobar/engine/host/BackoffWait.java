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
    private static final long LOADED_FOR_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** Static, since Storm makes the strategies by name, and an acker cannot tell the worker's load by itself. */
    private static volatile long loadedUntil = System.nanoTime();

    private long longestNanos;

    /** Only for a bolt that may sleep longer than usual. */
    private QueueWatcher.@Nullable Sleeper sleeper;

    private long wokeAt;

    /** Call for each bundle. Under load a long sleep would hold up the other executors, so none is longer than usual. */
    static void noteLoad() {
        loadedUntil = System.nanoTime() + LOADED_FOR_NANOS;
    }

    @Override
    public void prepare(Map<String, Object> config, WaitSituation situation) {
        longestNanos = TimeUnit.MILLISECONDS.toNanos(
                ObjectReader.getInt(config.get(ConfigKeys.LONGEST_WAIT_MILLIS), USUAL_LONGEST_MILLIS));
        if (situation == WaitSituation.BOLT_WAIT && longestNanos > USUAL_LONGEST_NANOS) {
            sleeper = QueueWatcher.ofNewExecutor(longestNanos / 2).orElse(null);
        }
    }

    @Override
    public int idle(int count) throws InterruptedException {
        long now = System.nanoTime();
        boolean isLoaded = now - loadedUntil < 0;
        // After a mere tuple or two, no more are likely to follow soon.
        int step = count == 0 && longestNanos > USUAL_LONGEST_NANOS && !isLoaded && now - wokeAt < BUSY_NANOS
                ? LAST_STEP
                : count;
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
