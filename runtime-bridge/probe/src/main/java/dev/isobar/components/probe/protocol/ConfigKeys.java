package dev.isobar.components.probe.protocol;

/** The keys of a topology's config that the IDE sets and workers read. */
public final class ConfigKeys {
    /** The {@link Plan}, as JSON text. */
    public static final String PLAN = "isobar.plan";

    /** The cards that have checkpoints, with their state signatures, as JSON text. */
    public static final String MANIFEST = "isobar.manifest";

    /** Names the deployment. Without it the name is made from the cluster's ZooKeeper and the topology's name. */
    public static final String DEPLOYMENT = "isobar.deployment";

    /** The folder for the checkpoints of a build that names no state store. Every worker must see it. */
    public static final String STATE_DIR = "isobar.state.dir";

    /** True in the sandbox, where a source reads queues under a consumer group of its own. */
    public static final String SANDBOX = "isobar.sandbox";

    /** True in a build for the sandbox whose sources are all set to low rates, so that its workers are never busy. */
    public static final String LOW_RATE = "isobar.low.rate";

    /** The longest that an idle executor of a topology with no raw components sleeps before it looks for work again. */
    public static final String LONGEST_WAIT_MILLIS = "isobar.wait.longest.millis";

    /** The mode that a run starts in. The keys that start with this belong to one submit, and are no part of a build. */
    public static final String RESUME = "isobar.resume";

    /** The cards that start with no state while the others carry theirs. */
    public static final String RESUME_FRESH = RESUME + ".fresh";

    /** The id of the run whose savepoint a rollback returns to. */
    public static final String RESUME_SAVEPOINT = RESUME + ".savepoint";

    /** True if an earlier run is known to have left state, so that an empty store is an error. */
    public static final String RESUME_EXPECTS_STATE = RESUME + ".expects.state";

    /** False to submit a topology with the probe off. */
    public static final String PROBE = "isobar.probe";

    /** True to sample every wire, and to trace records, even while nobody taps a wire. */
    public static final String PROBE_ALWAYS_SAMPLING = PROBE + ".always.sampling";

    /** Followed by the name of a Storm {@code WaitSituation}: the class of the wait strategy that the probe wraps. */
    public static final String PROBE_REPLACED = PROBE + ".replaced.";

    /** On a run that was put back in place of a build that failed: why that one failed, for watches on any machine. */
    public static final String FAILED_BUILD_CAUSE = "isobar.failed.build.cause";

    /** Beside {@link #FAILED_BUILD_CAUSE}, if a component was at fault. */
    public static final String FAILED_BUILD_COMPONENT = "isobar.failed.build.component";

    private ConfigKeys() {}
}
