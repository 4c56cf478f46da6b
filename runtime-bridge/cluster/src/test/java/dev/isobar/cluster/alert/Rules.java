package dev.isobar.cluster.alert;

import dev.isobar.cluster.history.Subject;
import java.time.Duration;
import java.util.Optional;

final class Rules {
    static final Subject TRENDS = new Subject("prod", "trends");

    private Rules() {}

    static Rule of(Subject subject, Measure measure, double threshold, int seconds) {
        return new Rule(
                measure + " " + threshold + " " + seconds,
                subject,
                measure,
                Optional.empty(),
                threshold,
                Duration.ofSeconds(seconds),
                false,
                Optional.empty());
    }
}
