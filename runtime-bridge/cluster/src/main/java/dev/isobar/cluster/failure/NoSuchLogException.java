package dev.isobar.cluster.failure;

/** A log is not there: its worker has yet to write, or it has been cleaned up. */
public final class NoSuchLogException extends ClusterException {
    public NoSuchLogException(String where) {
        super("There is no log %s. Its worker has not written it yet, or it has been cleaned up.".formatted(where));
    }
}
