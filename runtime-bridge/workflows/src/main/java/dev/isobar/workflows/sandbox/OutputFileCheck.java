package dev.isobar.workflows.sandbox;

import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.components.jsonlines.OwnedFile;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Property;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Refuses, before a run in the sandbox, the output files that its sinks would refuse. */
final class OutputFileCheck {
    private OutputFileCheck() {}

    /**
     * With no {@code deadline}, a file that a run is still writing passes.
     *
     * @param carried whether a card goes on from its checkpoints. Such a card appends to its file, and repairs a
     *     partial write itself.
     */
    static void check(CheckedTopology checked, Predicate<String> carried, Optional<PollingDeadline> deadline)
            throws WorkflowException, InterruptedException {
        for (CheckedComponent card : checked.components().values()) {
            for (Map.Entry<Property, Path> output :
                    card.files(Property.Kind.OUTPUT_FILE).entrySet()) {
                try {
                    check(output.getValue(), deadline);
                } catch (IOException e) {
                    if (e instanceof OwnedFile.BusyException || !carried.test(card.id())) {
                        throw new WorkflowException.HasProblems(
                                List.of(Problem.error(card.at(output.getKey()), String.valueOf(e.getMessage()))));
                    }
                }
            }
        }
    }

    private static void check(Path file, Optional<PollingDeadline> deadline) throws IOException, InterruptedException {
        while (true) {
            try {
                OwnedFile.checkReplaceable(file);
                return;
            } catch (OwnedFile.BusyException busy) {
                if (deadline.isEmpty()) {
                    return;
                }
                if (!deadline.get().pause()) {
                    throw busy;
                }
            }
        }
    }
}
