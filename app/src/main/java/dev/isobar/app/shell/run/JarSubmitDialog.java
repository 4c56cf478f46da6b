package dev.isobar.app.shell.run;

import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.kit.theme.Nodes;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.workflows.Progress;
import dev.isobar.workflows.RunException;
import dev.isobar.workflows.SubmitResult;
import dev.isobar.workflows.TargetCluster;
import dev.isobar.workflows.compiled.OpenedTopology;
import java.io.IOException;
import java.util.Optional;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.control.Label;

/** Submits a topology that was opened from a jar, to the sandbox or another cluster. */
public final class JarSubmitDialog {
    private final Launching with;
    private final NamedCluster target;
    private final OpenedTopology opened;
    private final Label step =
            Nodes.paragraph("Isobar adds its probe to a copy of the jar, and changes nothing else.", "help");

    private JarSubmitDialog(Launching with, NamedCluster target, OpenedTopology opened) {
        this.with = with;
        this.target = target;
        this.opened = opened;
    }

    /** Asks first. {@code started} gets the topology once the cluster lists it. */
    public static void offer(
            Launching with, NamedCluster target, OpenedTopology opened, Consumer<WatchedTopology> started) {
        new JarSubmitDialog(with, target, opened).offer(started);
    }

    private void offer(Consumer<WatchedTopology> started) {
        FormDialog dialog = new FormDialog(
                with.dialogs(),
                with.background(),
                (target.isSandbox() ? "Run %s in the sandbox?" : "Submit %s to %s?")
                        .formatted(opened.name(), target.name()),
                target.isSandbox() ? "Run" : "Submit",
                Nodes.paragraph(
                        target.isSandbox()
                                ? "Isobar cannot tell what its code reads and writes. It uses the services that it was built for, even from the sandbox."
                                : "It runs as " + opened.origin() + " has made it."),
                step);
        boolean timestamped = with.clusters().timestamped().get() && !target.isSandbox();
        dialog.onConfirm(() -> dialog.work("Submitting", () -> submit(timestamped), running -> {
                    dialog.close();
                    running.map(topology -> new WatchedTopology(target, topology))
                            .ifPresent(started);
                }))
                .show();
    }

    /** Blocks. Empty if the user leaves a running topology of that name alone. */
    private Optional<TopologySummary> submit(boolean timestamped)
            throws RunException, ClusterException, IOException, InterruptedException {
        Consumer<Progress> progress = now -> Platform.runLater(() -> step.setText(now.step()));
        if (target.isSandbox()) {
            progress.accept(new Progress("Starting the sandbox", 0));
            with.runner().sandbox().get();
        }
        Optional<SubmitResult> submitted = with.submitter()
                .submit(
                        opened.toSubmit(),
                        new TargetCluster(target.key(), target.connect()),
                        timestamped,
                        new RunDialogs(with, target)::submit,
                        progress);
        Optional<String> failure = submitted.flatMap(SubmitResult::failure);
        if (failure.isPresent()) {
            throw new RunException(failure.get(), null);
        }
        return submitted.map(SubmitResult::running);
    }
}
