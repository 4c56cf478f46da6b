package dev.isobar.cluster.alert;

/**
 * How a rule is doing.
 *
 * @param evidence what the last look found
 */
public record RuleStatus(Rule rule, State state, String evidence) {
    /** A rule that fires stays so until good numbers end that, also while there are none. */
    public enum State {
        QUIET,
        PENDING,
        FIRING,
        UNKNOWN
    }
}
