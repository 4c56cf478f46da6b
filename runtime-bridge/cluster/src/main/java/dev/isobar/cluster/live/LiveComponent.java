package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.ComponentReading;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * One card.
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
    public record Sample(Instant at, Rates rates) {}

    public String id() {
        return reading.id();
    }
}
