package dev.isobar.model.declaration;

/** Sentences about replays and crashes, to append to the help of the built-in types. */
public final class ReplayHelp {
    public static final String RESUMED =
            " A record that fails or times out is replayed until it is acked. With checkpoints,"
                    + " it goes on from its saved position after a crash or a redeploy, and each record counts once.";

    public static final String COUNTED_ONCE = " Its state outlives a crash, a redeploy and a change of tasks."
            + " A replayed tuple is recognised, and counts once.";

    public static final String WRITTEN_ONCE = " Each tuple is written once, through replays, crashes and redeploys.";

    public static final String NEVER_STALE = " An older update of a key never overwrites a newer one.";

    private ReplayHelp() {}
}
