package dev.isobar.workflows.results;

import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.model.check.CheckedTopology;
import java.util.Optional;

/**
 * The drawing that a run was built from, which says where its sinks write.
 *
 * @param cluster empty for a drawing in the sandbox
 */
public record RunSettings(CheckedTopology drawing, Optional<OnCluster> cluster) {
    /**
     * What is known of a run on a cluster.
     *
     * @param key the cluster's, by which its secrets are kept
     * @param workersAreHere whether {@code localhost} means the same to the workers as to Isobar
     * @param own the user's drawing of that name, as it would be submitted there
     */
    public record OnCluster(
            String key, TopologyReading reading, boolean workersAreHere, Optional<CheckedTopology> own) {}

    /** Also for a drawing that is not running, whose sinks show what its last run left. */
    public static RunSettings inSandbox(CheckedTopology drawing) {
        return new RunSettings(drawing, Optional.empty());
    }
}
