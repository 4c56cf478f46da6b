package dev.isobar.cluster.failure;

/** No usable answer came: the server is down, slow, not trusted or out of reach. A change may still have been made. */
public class UnreachableException extends ClusterException {
    public UnreachableException(String message, Throwable cause) {
        super(message, cause);
    }
}
