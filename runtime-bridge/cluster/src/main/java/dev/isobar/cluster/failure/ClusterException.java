package dev.isobar.cluster.failure;

/** A request to a cluster failed. The message is a sentence for the user. */
public class ClusterException extends Exception {
    public ClusterException(String message) {
        super(message);
    }

    public ClusterException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The sentence {@code Cannot ACTION: REASON.}, with the reason taken from the cause. */
    public static ClusterException cannot(String action, Throwable cause) {
        return new ClusterException("Cannot %s: %s.".formatted(action, Causes.describe(cause)), cause);
    }
}
