package dev.isobar.cluster.reading;

/** A spout or a bolt. */
public enum ComponentKind {
    SPOUT,
    BOLT
}
