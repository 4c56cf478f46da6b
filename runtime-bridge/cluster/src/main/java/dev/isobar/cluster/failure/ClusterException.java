package dev.isobar.cluster.failure;

/** A request to a cluster failed. The message is a sentence for the user. */
public class ClusterException extends Exception {
    private static final long serialVersionUID = 1L;

    public ClusterException(String message) {
        super(message);
    }

    public ClusterException(String message, Throwable cause) {
        super(message, cause);
    }
}
