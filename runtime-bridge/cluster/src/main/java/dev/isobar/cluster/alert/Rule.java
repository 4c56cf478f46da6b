package dev.isobar.cluster.alert;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;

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
        RuleScope scope,
        AlertMetric metric,
        Optional<String> component,
        double threshold,
        Duration duration,
        boolean desktop,
        Optional<String> webhook) {
    public static final Duration LONGEST = Duration.ofDays(1);
    public static final Duration USUAL_DURATION = Duration.ofSeconds(30);

    public Rule {
        if (!(threshold >= 0 && threshold <= metric.highest())) {
            throw new IllegalArgumentException(
                    metric.hasThreshold()
                            ? "Threshold: give a number from 0 to %d.".formatted(metric.highest())
                            : "Threshold: a rule on %s has none.".formatted(metric.key()));
        }
        if (component.isPresent() && !metric.isOfComponents()) {
            throw new IllegalArgumentException(
                    "Component: a rule on %s is about the whole topology.".formatted(metric.key()));
        }
        if (duration.isNegative() || duration.compareTo(LONGEST) > 0 || duration.toNanosPart() != 0) {
            throw new IllegalArgumentException(
                    "Seconds: give a whole number from 0 to %d.".formatted(LONGEST.toSeconds()));
        }
        webhook.ifPresent(Webhooks::checkName);
    }

    /** Short enough to type in a command. */
    public static String newId() {
        return UUID.randomUUID().toString().substring(0, 8);
    }

    /** Such as {@code Latency of count above 50 ms for 60 s}. */
    public String sentence() {
        String condition = switch (metric) {
            case HEALTH -> ": failing or degraded";
            case SILENCE -> ": at most " + metric.spell(threshold);
            default -> " above " + metric.spell(threshold);
        };
        return metric.label()
                + component.map(id -> " of " + id).orElse("")
                + condition
                + (duration.isZero() ? "" : " for " + duration.toSeconds() + " s");
    }

    /** Where its notices are sent, such as {@code the desktop}. */
    public List<String> destinations() {
        return Stream.concat(
                        desktop ? Stream.of("the desktop") : Stream.empty(),
                        webhook.map(name -> "the webhook " + name).stream())
                .toList();
    }

    /** With no exponent. A fraction is rounded to six digits. */
    public static String spell(double value) {
        return BigDecimal.valueOf(value)
                .round(value == Math.rint(value) ? MathContext.UNLIMITED : new MathContext(6))
                .stripTrailingZeros()
                .toPlainString();
    }

    boolean isBreachedBy(double value) {
        return metric == AlertMetric.SILENCE ? value <= threshold : value > threshold;
    }
}
