package dev.isobar.cluster.alert;

/**
 * A rule's current status.
 *
 * @param evidence what the last check found
 */
public record RuleStatus(Rule rule, State state, String evidence) {
    /** A rule stays {@code FIRING} until good values arrive, even while values are missing. */
    public enum State {
        QUIET,
        PENDING,
        FIRING,
        UNKNOWN
    }
}
