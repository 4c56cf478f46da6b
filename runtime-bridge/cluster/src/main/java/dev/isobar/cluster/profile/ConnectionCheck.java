package dev.isobar.cluster.profile;

/** The result of "test connection" for one part of a cluster, with a sentence for the user either way. */
public record ConnectionCheck(Part part, boolean passed, String message) {

    /** The parts, in the order in which they are tried. */
    public enum Part {
        KERBEROS,
        STORM_UI,
        NIMBUS,
        LOG_VIEWER
    }
}
