package dev.isobar.app.shell.run;

import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.deploy.SubmitResult;
import dev.isobar.workflows.deploy.Submitter;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.sandbox.SandboxOnDemand;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.Label;

/**
 * Asks whether to submit a topology that was opened from a jar, to the sandbox or another cluster, and does so.
 *
 * @param started gets the topology once the cluster lists it
 */
public record JarSubmitDialog(
        Submitter submitter,
        SandboxOnDemand sandbox,
        KnownClusters clusters,
        RunDialogs runDialogs,
        Dialogs dialogs,
        Consumer<WatchedTopology> started) {
    public void offer(NamedCluster target, OpenedTopology opened) {
        Label step = Nodes.paragraph("Isobar adds its probe to a copy of the jar, and changes nothing else.", "help");
        FormDialog dialog = dialogs.form(
                (target.isSandbox() ? "Run %s in the sandbox?" : "Submit %s to %s?")
                        .formatted(opened.name(), target.name()),
                target.isSandbox() ? "Run" : "Submit",
                Nodes.paragraph(
                        target.isSandbox()
                                ? "Isobar cannot tell what its code reads and writes. It uses the services that it was built for, even from the sandbox."
                                : "It runs as " + opened.origin() + " has made it."),
                step);
        boolean timestamped = clusters.timestamped().get() && !target.isSandbox();
        dialog.onConfirm(() -> dialog.work(
                        "Submitting",
                        () -> submit(
                                target, opened, timestamped, now -> Platform.runLater(() -> step.setText(now.step()))),
                        running -> {
                            dialog.close();
                            running.map(topology -> new WatchedTopology(target, topology))
                                    .ifPresent(started);
                        }))
                .show();
    }

    /** Blocks. Empty if the user leaves a running topology of that name alone. */
    private Optional<TopologySummary> submit(
            NamedCluster target, OpenedTopology opened, boolean timestamped, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {

        if (target.isSandbox()) {
            progress.accept(new Progress("Starting the sandbox", 0));
            sandbox.get();
        }
        Optional<SubmitResult> submitted = submitter.submit(
                opened.toSubmit(),
                new TargetCluster(target.key(), target.connect()),
                timestamped,
                runDialogs::submit,
                progress);
        Optional<String> failure = submitted.flatMap(SubmitResult::failure);
        if (failure.isPresent()) {
            throw new WorkflowException(failure.get(), null);
        }
        submitted
                .filter(done -> !done.proof().result().isSuccess())
                .ifPresent(done -> Platform.runLater(() -> dialogs.fail("The build is unproven", done.summary())));
        return submitted.map(SubmitResult::running);
    }
}
