package dev.isobar.workflows.deploy;

import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Proof;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.workflows.state.BuildState;
import java.util.List;
import java.util.Optional;

/**
 * How a submit or a rollback ended.
 *
 * @param running what is on the cluster now: the wanted build, or the one before it under a new id
 * @param proof what the wanted build has shown
 * @param failedRun the id under which the wanted build ran, if it failed. Its logs outlast it
 * @param rolledBack whether the build before was put back, after that failure
 * @param resumption what the wanted build was told to start from; absent if it has no checkpoints
 * @param store the address of its state store; empty if it has none
 * @param notes sentences on its state and its files
 */
public record SubmitResult(
        TopologySummary running,
        Proof proof,
        Optional<String> failedRun,
        boolean rolledBack,
        Optional<Resumption> resumption,
        String store,
        List<String> notes) {

    static SubmitResult of(Redeploy.Outcome outcome, Submission wanted, Resumption resumption, List<String> notes) {
        BuildState build = BuildState.of(wanted);
        return new SubmitResult(
                outcome.running(),
                outcome.proof(),
                outcome.failedRun().map(TopologySummary::id),
                outcome.rolledBack(),
                build.manifest().map(any -> resumption),
                build.store(),
                notes);
    }

    /** What the wanted build has shown and, unless that is a success, what is on the cluster now. It may be empty. */
    public String summary() {
        if (proof.result().isSuccess()) {
            return proof.sentence();
        }
        return proof.sentence()
                + (rolledBack ? " The previous version is back, as " : " It was not rolled back; its id is ")
                + running.id() + ".";
    }

    /** The summary, if the wanted build has failed. An unproven build has not. */
    public Optional<String> failure() {
        return proof.fault().map(any -> summary());
    }
}
