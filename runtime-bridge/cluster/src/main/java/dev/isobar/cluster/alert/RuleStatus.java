package dev.isobar.cluster.alert;

import java.util.List;

/**
 * A rule's current status. For a whole cluster, it is that of the worst topologies.
 *
 * @param evidence what the last check found
 */
public record RuleStatus(Rule rule, State state, String evidence) {
    /** The most pressing first. A rule stays {@code FIRING} until good values arrive, even while values are missing. */
    public enum State {
        FIRING,
        PENDING,
        UNSEEN,
        QUIET,
        UNKNOWN
    }

    static RuleStatus of(Rule rule, State state, List<String> evidence) {
        return new RuleStatus(
                rule,
                state,
                evidence.get(0) + (evidence.size() > 1 ? " (and %d more)".formatted(evidence.size() - 1) : ""));
    }

    /** Names the topology where the rule does not. */
    static String evidenceOf(Rule rule, RuleScope subject, String found) {
        return (subject.equals(rule.scope()) ? "" : subject.pattern() + ": ") + found;
    }
}
