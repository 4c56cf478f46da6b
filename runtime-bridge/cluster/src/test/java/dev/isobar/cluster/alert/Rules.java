package dev.isobar.cluster.alert;

import dev.isobar.cluster.history.HistoryKey;
import java.time.Duration;
import java.util.Optional;

final class Rules {
    static final HistoryKey TRENDS = new HistoryKey("prod", "trends");

    private Rules() {}

    static Rule of(HistoryKey topology, AlertMetric measure, double threshold, int seconds) {
        return of(RuleScope.of(topology), measure, threshold, seconds);
    }

    static Rule onProd(AlertMetric measure, double threshold, int seconds) {
        return of(RuleScope.of(TRENDS).wholeCluster(), measure, threshold, seconds);
    }

    private static Rule of(RuleScope scope, AlertMetric measure, double threshold, int seconds) {
        return new Rule(
                String.join(" ", scope.pattern(), measure.key(), Rule.spell(threshold), "" + seconds),
                scope,
                measure,
                Optional.empty(),
                threshold,
                Duration.ofSeconds(seconds),
                false,
                Optional.empty());
    }
}
