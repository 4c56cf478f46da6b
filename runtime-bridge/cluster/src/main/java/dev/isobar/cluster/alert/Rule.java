package dev.isobar.cluster.alert;

import dev.isobar.cluster.history.HistoryKey;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.Optional;

/**
 * An alert rule. The constructor refuses invalid values, with a sentence for the user.
 *
 * @param id stays the same while the rule is edited
 * @param component absent for the worst component or, with {@code SILENCE}, for the sum of all spouts
 * @param duration how long the threshold must be breached
 * @param webhook the webhook's name; its address is a secret, kept by {@link Webhooks}
 */
public record Rule(
        String id,
        HistoryKey historyKey,
        AlertMetric metric,
        Optional<String> component,
        double threshold,
        Duration duration,
        boolean desktop,
        Optional<String> webhook) {
    public static final Duration LONGEST = Duration.ofDays(1);

    public Rule {
        if (!(threshold >= 0 && threshold <= metric.highest())) {
            throw new IllegalArgumentException("Threshold: give a number from 0 to %d.".formatted(metric.highest()));
        }
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0) {
            throw new IllegalArgumentException(
                    "Seconds: give a whole number from 0 to %d.".formatted(LONGEST.toSeconds()));
        }
        webhook.ifPresent(Webhooks::checkName);
    }

    /** Such as {@code Latency of count above 50 ms for 60 s}. */
    public String sentence() {
        return metric.label()
                + component.map(id -> " of " + id).orElse("")
                + (metric == AlertMetric.SILENCE ? ": at most " : " above ")
                + metric.spell(threshold)
                + (duration.isZero() ? "" : " for " + duration.toSeconds() + " s");
    }

    /** To six digits, with no exponent. */
    public static String spell(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }

    boolean isBreachedBy(double value) {
        return metric == AlertMetric.SILENCE ? value <= threshold : value > threshold;
    }
}
