package dev.isobar.cluster.failure;

/** The cluster answered, and has no such topology: it never had, or it has been killed. */
public final class NoSuchTopologyException extends ClusterException {
    public NoSuchTopologyException(String nameOrId, String address) {
        super("There is no topology \"%s\" on %s.".formatted(nameOrId, address));
    }
}
