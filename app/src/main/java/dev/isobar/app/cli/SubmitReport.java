package dev.isobar.app.cli;

import dev.isobar.workflows.deploy.SubmitResult;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;

/**
 * How a submit or a rollback ended. The fields are the JSON that both commands print.
 *
 * @param id the id of the topology that is on the cluster now
 * @param start what the build was told to start from; null if it has no checkpoints
 */
record SubmitReport(
        boolean succeeded,
        String name,
        String id,
        String cluster,
        boolean rolledBack,
        @Nullable String failure,
        @Nullable String start,
        List<String> freshCards,
        @Nullable String stateStore) {

    static SubmitReport of(SubmitResult submitted, String cluster) {
        return new SubmitReport(
                submitted.failure().isEmpty(),
                submitted.running().name(),
                submitted.running().id(),
                cluster,
                submitted.rolledBack(),
                submitted.failure().orElse(null),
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
        if (failure != null) {
            console.note(failure);
        } else if (!json) {
            console.print(success);
        }
        return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
