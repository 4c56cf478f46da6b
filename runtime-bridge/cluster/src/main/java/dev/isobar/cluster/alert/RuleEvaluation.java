package dev.isobar.cluster.alert;

import dev.isobar.api.Passwords;
import dev.isobar.cluster.health.Verdict;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The result of checking one rule against one topology.
 *
 * @param found such as {@code 212 ms in count}, or why nothing is known
 * @param verdict the one that explains it
 * @param component the component that the value belongs to
 */
record RuleEvaluation(
        Outcome outcome, String found, Optional<Verdict> verdict, Optional<String> component, OptionalDouble value) {
    enum Outcome {
        GOOD,
        BAD,
        /** There is no number to judge by, as at a start. */
        UNKNOWN,
        /** There should be numbers, and they cannot be had. */
        UNSEEN
    }

    RuleEvaluation(Outcome outcome, String found) {
        this(outcome, found, Optional.empty(), Optional.empty(), OptionalDouble.empty());
    }

    static RuleEvaluation of(Rule rule, Optional<String> component, double value) {
        return of(rule, component, value, component.map(id -> " in " + id).orElse(""));
    }

    /** {@code suffix} follows the value and its unit. */
    static RuleEvaluation of(Rule rule, Optional<String> component, double value, String suffix) {
        return new RuleEvaluation(
                rule.isBreachedBy(value) ? Outcome.BAD : Outcome.GOOD,
                rule.metric().spell(Math.round(value * 100) / 100.0) + suffix,
                Optional.empty(),
                component,
                OptionalDouble.of(value));
    }

    static RuleEvaluation of(Outcome outcome, Verdict verdict) {
        return new RuleEvaluation(
                outcome,
                wordFor(verdict.state())
                        + verdict.component().map(id -> " in " + id).orElse(""),
                Optional.of(verdict),
                verdict.component(),
                OptionalDouble.empty());
    }

    static String wordFor(Verdict.State state) {
        return state.label().toLowerCase(Locale.ROOT);
    }

    String evidence() {
        return found
                + verdict.map(why -> ". " + Passwords.hideEmbedded(why.reason()))
                        .orElse("");
    }

    /** The evidence without the verdict's reason, which can quote a tuple and is never stored. */
    String summary() {
        return found + verdict.map(why -> ". " + why.cause().summary()).orElse("");
    }
}
