package dev.isobar.cluster.alert;

import dev.isobar.cluster.history.HistoryKey;
import java.time.Duration;
import java.util.Optional;

final class Rules {
    static final HistoryKey TRENDS = new HistoryKey("prod", "trends");

    private Rules() {}

    static Rule of(HistoryKey historyKey, AlertMetric measure, double threshold, int seconds) {
        return new Rule(
                measure + " " + threshold + " " + seconds,
                historyKey,
                measure,
                Optional.empty(),
                threshold,
                Duration.ofSeconds(seconds),
                false,
                Optional.empty());
    }
}
