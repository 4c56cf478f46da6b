package dev.isobar.cluster.history;

/**
 * Identifies a history, which covers every run of one topology name on one cluster.
 *
 * @param cluster {@link #SANDBOX}, a profile's name, or the address of a Storm UI that has no profile
 */
public record HistoryKey(String cluster, String topology) {
    public static final String SANDBOX = "sandbox";

    public static HistoryKey inSandbox(String topology) {
        return new HistoryKey(SANDBOX, topology);
    }

    public boolean isInSandbox() {
        return cluster.equals(SANDBOX);
    }

    public boolean isAtAddress() {
        return cluster.contains("://");
    }

    /** The cluster, as a sentence names it. */
    public String place() {
        return isInSandbox() ? "the sandbox" : cluster.replaceFirst("^https?://", "");
    }

    /** Such as {@code trends on prod}. */
    public String title() {
        return topology + " on " + place();
    }
}
