package dev.isobar.cluster.failure;

/** A host's log viewer gave no answer, perhaps because this machine knows that host by another address. */
public final class LogViewerUnreachableException extends UnreachableException {
    private final String host;

    public LogViewerUnreachableException(String host, UnreachableException cause) {
        super(
                "%s If this machine knows \"%s\" by another address, map it in the cluster's profile."
                        .formatted(cause.getMessage(), host),
                cause);
        this.host = host;
    }

    /** The host, by the name that the cluster gives it. */
    public String host() {
        return host;
    }
}
