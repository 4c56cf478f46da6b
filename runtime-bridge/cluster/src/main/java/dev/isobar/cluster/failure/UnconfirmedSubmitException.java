package dev.isobar.cluster.failure;

/** A submit has reached Nimbus, which cannot be asked what became of it. The topology may be running. */
public final class UnconfirmedSubmitException extends ClusterException {
    public UnconfirmedSubmitException(String name, ClusterException cause) {
        super(
                "\"%s\" was sent, and may be running. Look before you submit it again. %s"
                        .formatted(name, cause.getMessage()),
                cause);
    }
}
