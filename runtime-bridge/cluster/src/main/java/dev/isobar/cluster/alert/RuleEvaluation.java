package dev.isobar.cluster.alert;

import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The result of checking one rule against one reading.
 *
 * @param evidence such as {@code 212 ms in count}, or why nothing is known
 * @param component the component that the value belongs to
 */
record RuleEvaluation(Verdict verdict, String evidence, Optional<String> component, OptionalDouble value) {
    enum Verdict {
        GOOD,
        BAD,
        UNKNOWN
    }

    RuleEvaluation(Verdict verdict, String evidence) {
        this(verdict, evidence, Optional.empty(), OptionalDouble.empty());
    }

    static RuleEvaluation of(Rule rule, Optional<String> component, double value) {
        return new RuleEvaluation(
                rule.isBreachedBy(value) ? Verdict.BAD : Verdict.GOOD,
                rule.metric().spell(Math.round(value * 100) / 100.0)
                        + component.map(id -> " in " + id).orElse(""),
                component,
                OptionalDouble.of(value));
    }
}
