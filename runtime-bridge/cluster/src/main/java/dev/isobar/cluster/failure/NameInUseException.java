package dev.isobar.cluster.failure;

/** A topology was submitted under the name of one that the cluster still has. */
public final class NameInUseException extends ClusterException {
    public NameInUseException(String name, String address) {
        super("A topology named \"%s\" is already on %s. Replace it, or choose another name.".formatted(name, address));
    }
}
