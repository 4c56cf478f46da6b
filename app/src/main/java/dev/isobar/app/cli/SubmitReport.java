package dev.isobar.app.cli;

import dev.isobar.cluster.redeploy.Proof;
import dev.isobar.cluster.submit.SubmissionChange;
import dev.isobar.workflows.deploy.SubmitResult;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/**
 * How a submit or a rollback ended. The fields are the JSON that both commands print.
 *
 * @param id the id of the topology that is on the cluster now
 * @param outcome one of {@link Proof.Result}
 * @param failure the summary, unless it succeeded
 * @param bundled whether {@code records} is a count of tuples, among them bundles of records
 * @param start what the build was told to start from; null if it has no checkpoints
 */
record SubmitReport(
        boolean succeeded,
        String outcome,
        String summary,
        String name,
        String id,
        String cluster,
        boolean rolledBack,
        @Nullable String failure,
        @Nullable String cause,
        @Nullable String component,
        @Nullable String failedId,
        long records,
        boolean bundled,
        long provedSeconds,
        List<Change> changes,
        @Nullable String start,
        List<String> freshCards,
        @Nullable String stateStore) {

    static final String EXIT_STATUSES =
            "%nExit status: 0 done, 1 failed or refused, 2 wrong usage, 3 on the cluster but unproven.";

    private static final int UNPROVEN = 3;

    /** One way in which the build differs from the one that it replaced. */
    record Change(String area, String subject, String detail) {}

    static SubmitReport of(SubmitResult submitted, String cluster, List<SubmissionChange> changes) {
        Proof proof = submitted.proof();
        return new SubmitReport(
                proof.result().isSuccess(),
                TopologyReport.word(proof.result()),
                submitted.summary(),
                submitted.running().name(),
                submitted.running().id(),
                cluster,
                submitted.rolledBack(),
                proof.result().isSuccess() ? null : submitted.summary(),
                proof.fault().map(Proof.Fault::cause).orElse(null),
                proof.fault().flatMap(Proof.Fault::component).orElse(null),
                submitted.failedRun().orElse(null),
                proof.records(),
                proof.bundled(),
                proof.proved().toSeconds(),
                changes.stream()
                        .map(change ->
                                new Change(TopologyReport.word(change.area()), change.subject(), change.detail()))
                        .toList(),
                submitted
                        .resumption()
                        .map(from -> TopologyReport.word(from.mode()))
                        .orElse(null),
                submitted.resumption().stream()
                        .flatMap(from -> from.freshCards().stream())
                        .sorted()
                        .toList(),
                submitted.store().isEmpty() ? null : submitted.store());
    }

    /** Returns the exit status. */
    int print(Console console, boolean json, String success) throws IOException {
        if (json) {
            console.json(this);
        }
        if (succeeded && !json) {
            console.print(success);
        }
        console.note(summary);
        if (failedId != null) {
            console.note("Its logs: isobar logs --cluster " + cluster + " " + failedId);
        }
        return succeeded ? ExitCode.OK : cause == null ? UNPROVEN : ExitCode.SOFTWARE;
    }
}
