package dev.isobar.engine.host;

import dev.isobar.components.probe.protocol.ConfigKeys;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.apache.storm.policy.IWaitStrategy;
import org.apache.storm.policy.IWaitStrategy.WaitSituation;
import org.apache.storm.utils.ObjectReader;

/**
 * What an idle executor does: it sleeps, twice as long each time that it finds nothing. Storm's own strategy first polls a
 * thousand times, and between bundles that would take more processor time than the records do.
 */
public final class BackoffWait implements IWaitStrategy {
    private static final long SHORTEST_NANOS = 500_000;
    public static final int USUAL_LONGEST_MILLIS = 2;

    private long longestNanos;

    @Override
    public void prepare(Map<String, Object> config, WaitSituation situation) {
        longestNanos = TimeUnit.MILLISECONDS.toNanos(
                ObjectReader.getInt(config.get(ConfigKeys.LONGEST_WAIT_MILLIS), USUAL_LONGEST_MILLIS));
    }

    @Override
    public int idle(int count) throws InterruptedException {
        long nanos = SHORTEST_NANOS << count;
        LockSupport.parkNanos(Math.min(nanos, longestNanos));
        if (Thread.interrupted()) {
            throw new InterruptedException();
        }
        return nanos < longestNanos ? count + 1 : Math.max(1, count);
    }
}
