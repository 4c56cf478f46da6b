package dev.isobar.cluster.failure;

/** The cluster answered, and has no such topology: it never had, or it has been killed. */
public final class NoSuchTopologyException extends ClusterException {
    private static final long serialVersionUID = 1L;

    public NoSuchTopologyException(String nameOrId, String address) {
        super("There is no topology \"%s\" on %s.".formatted(nameOrId, address));
    }
}
