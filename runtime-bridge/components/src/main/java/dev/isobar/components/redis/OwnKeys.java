package dev.isobar.components.redis;

/** The keys that Isobar keeps in Redis for itself. */
public final class OwnKeys {
    /** A hash of the batches that the sinks have committed. */
    static final String COMMITS = "isobar:commits";

    private static final String CHECKPOINTS = "isobar:checkpoint:";

    private OwnKeys() {}

    public static String checkpoint(String partition) {
        return CHECKPOINTS + partition;
    }

    static boolean contain(String key) {
        return key.equals(COMMITS) || key.startsWith(CHECKPOINTS);
    }
}
