package dev.isobar.cluster.history;

import java.time.Instant;

/**
 * Something that happened to a topology.
 *
 * @param at when it happened; for an event that was only detected, other than a deploy or an error, when it was noticed
 * @param run the topology's id; empty for an alert
 * @param detail may be empty
 * @param own whether Isobar caused the event
 */
public record HistoryEvent(Instant at, Kind kind, String run, String detail, boolean own) {
    /** The constants' names are stored in the database, so they must not change. */
    public enum Kind {
        DEPLOYED("Deployed"),
        DEPLOY_FAILED("Deploy failed"),
        /** The start of a run that has an earlier build. It stands in the place of that run's deploy. */
        ROLLED_BACK("Rolled back"),
        REBALANCED("Rebalanced"),
        DEACTIVATED("Deactivated"),
        ACTIVATED("Activated"),
        KILLED("Killed"),
        RESTARTED("Worker restarted"),
        ERROR("Error"),
        /** The verdict has turned to trouble, or to trouble of another cause. */
        TROUBLED("Trouble"),
        ALERTED("Alert"),
        RECOVERED("Recovered");

        private final String label;

        Kind(String label) {
            this.label = label;
        }
    }

    public static HistoryEvent own(Kind kind, String run, Instant at) {
        return new HistoryEvent(at, kind, run, "", true);
    }

    /** Such as {@code Rebalanced from Isobar: enrich 2 → 6}. */
    public String sentence() {
        return kind.label
                + (own && kind != Kind.DEPLOY_FAILED ? " from Isobar" : "")
                + (detail.isEmpty() ? "" : ": " + detail);
    }
}
