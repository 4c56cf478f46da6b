package dev.isobar.cluster.alert;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The message sent when a rule fires or recovers.
 *
 * @param evidence such as {@code 212 ms in count}; never an error's message, which may quote a tuple
 */
public record Notice(
        Rule rule, State state, Instant at, String evidence, Optional<String> component, OptionalDouble value) {
    /** Why it is sent. */
    public enum State {
        FIRING,
        RECOVERED,
        TEST
    }

    public static Notice test(Rule rule, Instant at) {
        return new Notice(rule, State.TEST, at, "this is a test", rule.component(), OptionalDouble.empty());
    }

    public String title() {
        return switch (state) {
                    case FIRING -> "Alert: ";
                    case RECOVERED -> "Recovered: ";
                    case TEST -> "Test: ";
                }
                + rule.historyKey().title();
    }

    public String body() {
        return rule.sentence() + ". Now: " + evidence + ".";
    }
}
