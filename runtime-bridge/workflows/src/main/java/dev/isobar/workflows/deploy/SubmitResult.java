package dev.isobar.workflows.deploy;

import dev.isobar.cluster.reading.TopologySummary;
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
 * @param failure why the wanted build is not known to run, and what is there now
 * @param rolledBack whether the build before was put back, after that failure
 * @param resumption what the wanted build was told to start from; absent if it has no checkpoints
 * @param store the address of its state store; empty if it has none
 * @param notes sentences on its state and its files
 */
public record SubmitResult(
        TopologySummary running,
        Optional<String> failure,
        boolean rolledBack,
        Optional<Resumption> resumption,
        String store,
        List<String> notes) {

    static SubmitResult of(Redeploy.Outcome outcome, Submission wanted, Resumption resumption, List<String> notes) {
        BuildState build = BuildState.of(wanted);
        String now = outcome.rolledBack() ? " The previous version is back, as " : " It stays on the cluster, as ";
        return new SubmitResult(
                outcome.running(),
                outcome.failure().map(why -> why + now + outcome.running().id() + "."),
                outcome.rolledBack(),
                build.manifest().map(any -> resumption),
                build.store(),
                notes);
    }
}
