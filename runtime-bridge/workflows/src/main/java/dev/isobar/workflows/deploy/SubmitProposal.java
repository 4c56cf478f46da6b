package dev.isobar.workflows.deploy;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.model.check.Problem;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A build that is ready for a cluster, on which nothing has been changed yet.
 *
 * @param replacing present where a topology of this name is running, which the user must agree to stop
 * @param workerPaths the files that the workers must find or make on their own disks
 * @param store a sentence that says where its state is kept; empty if it has none
 * @param overrides a sentence that says what the profile sets in its connections; empty if nothing
 */
public record SubmitProposal(
        TargetCluster target,
        String name,
        Optional<Replacing> replacing,
        Handover handover,
        List<Problem> warnings,
        List<Path> workerPaths,
        String store,
        String overrides) {

    /** The running topology, how the new build differs from it, and how long its tuples may be under way. */
    public record Replacing(TopologySummary running, List<SubmissionChange> changes, Duration usualDrain) {}

    /** Puts a proposal to the user. It is called once for every proposal, even if there is nothing to ask. */
    public interface Question {
        Answer ask(SubmitProposal proposal) throws IOException, InterruptedException;
    }

    /** What the user wants done with it. */
    public sealed interface Answer {}

    /**
     * Submits it.
     *
     * @param drain for the running topology, if there is one
     * @param provingTime how long the build must process records; zero asks only that it start. If absent, a redeploy
     *     takes the usual time, and a first submit ends once Nimbus has the build
     * @param rollBack whether to restore the running topology if the new one fails
     */
    public record Accept(StartMode start, Duration drain, Optional<Duration> provingTime, boolean rollBack)
            implements Answer {}

    /** Submits it with the time added to its name, and so with no state. */
    public record Beside() implements Answer {}

    public record Decline() implements Answer {}

    /** Accepts with the default drain and proving times, and with a rollback on failure. */
    public Accept accept(StartMode start) {
        return new Accept(start, replacing.map(Replacing::usualDrain).orElse(Duration.ZERO), Optional.empty(), true);
    }
}
