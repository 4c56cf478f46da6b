package dev.isobar.app.operate.operations;

import static dev.isobar.app.kit.control.Nodes.paragraph;

import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.workflows.clusters.AcknowledgedErrors;
import dev.isobar.workflows.control.WorkerControl;
import dev.isobar.workflows.interaction.Confirmation;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ComboBox;

/**
 * The actions on a watched topology's workers and errors.
 *
 * @param show opens a thread dump
 */
public record OnCallActions(
        WorkerControl workers,
        AcknowledgedErrors errors,
        Operations operations,
        BiConsumer<NamedCluster, LogFile> show) {

    /** {@code monitor} holds null while the active page has none. */
    public List<Action> on(ObservableValue<Monitor> monitor) {
        ObservableValue<TopologyReading> reading =
                monitor.flatMap(Monitor::present).map(LiveTopology::reading);
        ObservableValue<Boolean> mayAsk = reading.map(now -> !now.workers().isEmpty()
                && !monitor.getValue().last().getValue().cluster().isReadOnly());
        return List.of(
                new Action("Dump a Worker's Threads…", () -> dumpThreads(monitor.getValue())).when(mayAsk),
                new Action("Restart a Worker…", () -> restart(monitor.getValue())).when(mayAsk),
                new Action("Acknowledge All Errors", () -> acknowledge(monitor.getValue(), Optional.empty()))
                        .when(reading.map(now -> now.components().stream()
                                .anyMatch(card -> !card.errors().isEmpty()))),
                new Action("Show Acknowledged Errors", () -> showAgain(monitor.getValue()))
                        .when(reading.map(now -> true)));
    }

    /** Acknowledges the errors that the monitor now shows, of one component or all. */
    public void acknowledge(Monitor monitor, Optional<String> component) {
        Optional.ofNullable(monitor.present().getValue())
                .ifPresent(live -> operations.perform(monitor, "Cannot acknowledge the errors", "", () -> {
                    errors.acknowledge(live.reading(), component);
                    return "";
                }));
    }

    private void showAgain(Monitor monitor) {
        String run = monitor.last().getValue().topology().id();
        operations.perform(monitor, "Cannot show the errors again", "", () -> {
            errors.undo(run, Optional.empty());
            return "";
        });
    }

    private void dumpThreads(Monitor monitor) {
        WatchedTopology watched = monitor.last().getValue();
        ComboBox<WorkerSlot> worker = workersOf(monitor);
        FormDialog dialog = operations
                .dialogs()
                .form(
                        "Thread dump of " + watched.title(),
                        "Dump Threads",
                        FormDialog.item(
                                "Worker", worker, "Its supervisor writes the dump beside its log, within some 15 s."));
        dialog.onConfirm(() -> {
                    WorkerSlot chosen = worker.getValue();
                    dialog.work(
                            "Waiting",
                            () -> workers.dumpThreads(watched.target(), watched.topology(), chosen),
                            dump -> {
                                dialog.close();
                                show.accept(watched.cluster(), dump);
                            });
                })
                .show(worker);
    }

    private void restart(Monitor monitor) {
        WatchedTopology watched = monitor.last().getValue();
        ComboBox<WorkerSlot> worker = workersOf(monitor);
        FormDialog dialog = operations
                .dialogs()
                .form(
                        "Restart a worker of " + watched.title() + "?",
                        "Restart",
                        paragraph(WorkerControl.RESTARTING),
                        FormDialog.item("Worker", worker, ""));
        dialog.dangerous()
                .onConfirm(() -> {
                    WorkerSlot chosen = worker.getValue();
                    dialog.close();
                    operations.perform(monitor, "Cannot restart " + chosen, "Restarting " + chosen + "…", () -> {
                        workers.restart(watched.target(), watched.topology(), chosen, Confirmation.GIVEN);
                        return "Restarted " + chosen + ".";
                    });
                })
                .show();
    }

    private static ComboBox<WorkerSlot> workersOf(Monitor monitor) {
        List<WorkerSlot> slots = monitor.present().getValue().reading().workers().stream()
                .map(WorkerReading::worker)
                .toList();
        ComboBox<WorkerSlot> list = Choices.list(slots, WorkerSlot::toString);
        list.setValue(slots.get(0));
        return list;
    }
}
