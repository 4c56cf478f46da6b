package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Rates;
import java.time.Instant;
import java.util.Deque;
import java.util.List;
import java.util.Map;

/**
 * One component of a running topology, with its rates.
 *
 * @param reading its counts and errors; the counts are unknown while the cluster leaves the component out
 * @param outputRates tuples emitted per second, by stream
 * @param executorRates by {@link ExecutorReading#id()}
 * @param recent oldest first, at most {@link #MAX_SAMPLES}, one for each reading that brought a new report
 */
public record LiveComponent(
        ComponentReading reading,
        Rates rates,
        Map<String, Double> outputRates,
        Map<String, Rates> executorRates,
        List<Sample> recent) {

    public static final int MAX_SAMPLES = 300;

    /** A point of a sparkline or chart. */
    public record Sample(Instant at, Rates rates) {
        /** Adds a sample from a new report, or the first sample with unknown rates, which makes a gap in the chart. */
        static void add(Deque<Sample> recent, Sample sample, boolean reported) {
            boolean wasKnown = !recent.isEmpty() && !recent.getLast().rates().equals(Rates.UNKNOWN);
            if (sample.rates().equals(Rates.UNKNOWN) ? wasKnown : reported) {
                recent.addLast(sample);
                if (recent.size() > MAX_SAMPLES) {
                    recent.removeFirst();
                }
            }
        }
    }

    public String id() {
        return reading.id();
    }

    /** Whether Storm has counted a bundle in or out of it, so that its counts and rates are of tuples and not of records. */
    public boolean bundled() {
        return reading.counts().bundled();
    }
}
