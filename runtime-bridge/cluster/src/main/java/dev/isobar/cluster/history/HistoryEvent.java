package dev.isobar.cluster.history;

import java.time.Instant;

/**
 * Something that happened to a topology.
 *
 * @param at what Isobar did not do itself has the time at which it was noticed, but for a deploy and an error
 * @param run the topology's id; empty for an alert
 * @param detail may be empty
 * @param own whether Isobar did it
 */
public record HistoryEvent(Instant at, Kind kind, String run, String detail, boolean own) {
    /** The names are stored. */
    public enum Kind {
        DEPLOYED("Deployed"),
        REBALANCED("Rebalanced"),
        DEACTIVATED("Deactivated"),
        ACTIVATED("Activated"),
        KILLED("Killed"),
        RESTARTED("Worker restarted"),
        ERROR("Error"),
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
        return kind.label + (own ? " from Isobar" : "") + (detail.isEmpty() ? "" : ": " + detail);
    }
}
