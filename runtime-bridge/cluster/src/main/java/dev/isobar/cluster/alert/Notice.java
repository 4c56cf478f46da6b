package dev.isobar.cluster.alert;

import java.time.Instant;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * The message sent when an incident begins or ends.
 *
 * @param evidence such as {@code 212 ms in count}, or a verdict's reason
 */
public record Notice(
        Rule rule,
        Incident incident,
        State state,
        Instant at,
        String evidence,
        Optional<String> component,
        OptionalDouble value) {
    /** Why it is sent. */
    public enum State {
        FIRING,
        RECOVERED,
        TEST
    }

    /** Its incident is one of its own, so that a test never closes a real one. */
    public static Notice test(Rule rule, Instant at) {
        Incident incident = new Incident(rule.id() + " test", rule.scope(), Incident.Kind.BREACH);
        return new Notice(rule, incident, State.TEST, at, "this is a test", rule.component(), OptionalDouble.empty());
    }

    public String title() {
        return switch (state) {
                    case FIRING -> isOfSight() ? "Cannot see: " : "Alert: ";
                    case RECOVERED -> isOfSight() ? "In sight again: " : "Recovered: ";
                    case TEST -> "Test: ";
                }
                + incident.scope().title();
    }

    public String body() {
        return bodyWith(evidence);
    }

    /** The title and the body as one line. */
    public String text() {
        return title() + ". " + body();
    }

    String bodyWith(String found) {
        return rule.sentence() + ". Now: " + found + (found.endsWith(".") ? "" : ".");
    }

    /** Whether it is about what can be seen, and says nothing of whether the topology works. */
    boolean isOfSight() {
        return incident.kind() != Incident.Kind.BREACH;
    }
}
