package dev.isobar.app.operate.operations;

import static dev.isobar.app.kit.control.Nodes.column;
import static dev.isobar.app.kit.control.Nodes.growing;
import static dev.isobar.app.kit.control.Nodes.paragraph;
import static dev.isobar.app.kit.control.Nodes.row;

import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.control.Choices;
import dev.isobar.app.kit.control.Nodes;
import dev.isobar.app.kit.dialog.Dialogs;
import dev.isobar.app.kit.dialog.FormDialog;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Proof;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.control.Rebalancing;
import dev.isobar.workflows.control.TopologyControl;
import dev.isobar.workflows.deploy.Kill;
import dev.isobar.workflows.deploy.Rollback;
import dev.isobar.workflows.deploy.SubmitResult;
import dev.isobar.workflows.interaction.Confirmation;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.state.OpenWindows;
import dev.isobar.workflows.state.StateConsequences;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.CheckBox;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;

/**
 * The dialogs for operations on a watched topology. Outside the sandbox, an operation that stops the topology asks
 * first, naming the topology and its cluster.
 *
 * @param show opens a run that an operation has started
 */
public record Operations(
        TopologyControl control,
        Rebalancing rebalancing,
        Rollback rollback,
        Kill kill,
        DrawingLookup<?> drawings,
        Dialogs dialogs,
        Background background,
        Consumer<WatchedTopology> show) {
    private static final int LONGEST_DRAIN_SECONDS = 3_600;
    private static final int LONGEST_PROVING_SECONDS = 86_400;
    private static final int LONGEST_LEVEL_MINUTES = 1_440;
    private static final Duration STOCK_MESSAGE_TIMEOUT = Duration.ofSeconds(30);

    /** A change to a topology. It blocks, and returns a message for the user. */
    interface Work {
        String on(TargetCluster target, TopologySummary topology) throws Exception;
    }

    /** The field that asks how long tuples in flight may take to finish. */
    public static VBox drainItem(TextField field, Duration usual) {
        field.setText(String.valueOf(usual.toSeconds()));
        return FormDialog.item(
                "Seconds to drain", field, "The spouts stop first, so that tuples in flight can finish.");
    }

    public static Duration drain(TextField field) {
        return Duration.ofSeconds(FormDialog.number(field, 0, LONGEST_DRAIN_SECONDS));
    }

    /** The field that asks how long a build must process records before its deploy succeeds. */
    public static VBox provingItem(TextField field) {
        field.setText(String.valueOf(Proof.USUAL_TIME.toSeconds()));
        return FormDialog.item(
                "Seconds to prove", field, "It must process records this long, with no failing or crashing.");
    }

    public static Duration provingTime(TextField field) {
        return Duration.ofSeconds(FormDialog.number(field, 0, LONGEST_PROVING_SECONDS));
    }

    public void activate(Monitor monitor) {
        WatchedTopology watched = watched(monitor);
        perform(monitor, watched, "activate", "Activating…", (target, topology) -> {
            control.activate(target, topology);
            return "";
        });
    }

    public void deactivate(Monitor monitor) {
        WatchedTopology watched = watched(monitor);
        Runnable stop = () -> perform(monitor, watched, "deactivate", "Deactivating…", (target, topology) -> {
            control.deactivate(target, topology, Confirmation.GIVEN);
            return "";
        });
        if (watched.cluster().isSandbox()) {
            stop.run();
            return;
        }
        FormDialog dialog = dialog(
                "Deactivate",
                watched,
                about(watched, "Its spouts stop emitting until it is activated. Its workers keep running."));
        dialog.onConfirm(() -> {
                    dialog.close();
                    stop.run();
                })
                .show();
    }

    public void kill(Monitor monitor) {
        WatchedTopology watched = watched(monitor);
        Consumer<Duration> killAfter = wait -> perform(monitor, watched, "kill", "Killing…", (target, topology) -> {
            kill.kill(target, topology, wait, Confirmation.GIVEN);
            return "";
        });
        if (watched.cluster().isSandbox()) {
            killAfter.accept(Duration.ZERO);
            return;
        }
        Optional<TopologyReading> reading = reading(monitor);
        TextField drain = new TextField();
        CheckBox flush = new CheckBox("Flush: close its open windows now, and write their results");
        Node flushing = column("form-item", flush, paragraph(Kill.FLUSHING, "help"));
        boolean hasOpenWindows =
                reading.map(OpenWindows::of).filter(OpenWindows::canBeFlushed).isPresent();
        Nodes.show(flushing, watched.cluster().takesSubmissions() && hasOpenWindows);
        Node about = about(
                watched,
                "It leaves the cluster. " + reading.map(Kill::consequence).orElse(""));
        Duration usualDrain = reading.map(now -> now.config().messageTimeout()).orElse(STOCK_MESSAGE_TIMEOUT);
        FormDialog dialog = dialog("Kill", watched, about, drainItem(drain, usualDrain), flushing);
        dialog.onConfirm(() -> {
                    Duration wait = drain(drain);
                    dialog.close();
                    if (flush.isSelected()) {
                        flush(monitor, watched, wait);
                    } else {
                        killAfter.accept(wait);
                    }
                })
                .show();
    }

    private void flush(Monitor monitor, WatchedTopology watched, Duration drain) {
        perform(monitor, watched, "flush", "Killing…", (target, topology) -> {
            kill.flush(target, topology.id(), Optional.of(drain), Confirmation.GIVEN, steps(monitor));
            return "It is killed, and the results of its open windows are written.";
        });
    }

    /** The run that is shown may have been killed already. */
    public void rollBack(Monitor monitor) {
        WatchedTopology watched = watched(monitor);
        dialogs.attempt(
                "Cannot roll back " + watched.title(),
                () -> rollback.prepare(watched.target(), watched.topology().name()),
                prepared -> {
                    TextField drain = new TextField();
                    TextField proving = new TextField();
                    FormDialog dialog = dialogs.form(
                            "Roll back " + watched.title() + "?",
                            "Roll Back",
                            paragraph(prepared.consequence()),
                            drainItem(drain, prepared.usualDrain()),
                            provingItem(proving));
                    dialog.dangerous()
                            .onConfirm(() -> {
                                Duration wait = drain(drain);
                                Duration provingTime = provingTime(proving);
                                dialog.close();
                                rollBack(monitor, watched, prepared, wait, provingTime);
                            })
                            .show();
                });
    }

    private void rollBack(
            Monitor monitor,
            WatchedTopology watched,
            Rollback.Prepared prepared,
            Duration drain,
            Duration provingTime) {
        perform(monitor, watched, "roll back", "Rolling back…", (target, topology) -> {
            SubmitResult back = prepared.run(drain, provingTime, steps(monitor));
            Platform.runLater(() -> {
                show.accept(new WatchedTopology(watched.cluster(), back.running()));
                back.failure().ifPresent(why -> dialogs.fail("The previous build failed", why));
            });
            return ("Rolled back to " + back.running().id() + ". "
                            + back.proof().sentence())
                    .strip();
        });
    }

    /** Replaces the topology with its open drawing, for executor counts that need more tasks. */
    public void redeploy(WatchedTopology watched, Map<String, Integer> executors) {
        if (!drawings.redeploy(watched, executors)) {
            dialogs.fail(
                    "No open drawing is " + watched.topology().name(),
                    "Open its project and try again. If it was not drawn in Isobar, raise the number of tasks in its code (setNumTasks), and submit it anew.");
        }
    }

    /** The form starts with the {@code proposed} executors. {@code done} is given those that were changed, if Nimbus assigned them. */
    public void rebalance(Monitor monitor, Map<String, Integer> proposed, Consumer<Map<String, Integer>> done) {

        WatchedTopology watched = watched(monitor);
        if (!watched.cluster().takesSubmissions()) {
            dialogs.fail(
                    "Cannot rebalance " + watched.title(),
                    "Storm UI ignores what a rebalance asks for. Add the cluster's Nimbus hosts to its profile.");
            return;
        }
        reading(monitor).ifPresent(reading -> {
            Duration usualDrain = watched.cluster().isSandbox()
                    ? Duration.ZERO
                    : reading.config().messageTimeout();
            RebalanceForm form = new RebalanceForm(reading, usualDrain);
            form.propose(proposed);
            FormDialog dialog = dialog(
                    "Rebalance", watched, about(watched, new StateConsequences(reading.config()).ofRebalance()), form);
            form.onTaskLimit(dialog::fit, executors -> {
                dialog.close();
                redeploy(watched, executors);
            });
            dialog.onConfirm(() -> {
                        Rebalance request = form.read();
                        dialog.close();
                        Work work = (target, topology) -> {
                            Rebalance.Result result = rebalancing
                                    .run(target, topology, request, Confirmation.GIVEN, step -> {})
                                    .orElseThrow();
                            if (result.asRequested()) {
                                Platform.runLater(() -> done.accept(request.executors()));
                            }
                            return Rebalancing.describe(request, result);
                        };
                        perform(monitor, watched, "rebalance", "Rebalancing: waiting for the new assignment…", work);
                    })
                    .show(form.firstField());
        });
    }

    public void setLogLevel(Monitor monitor) {
        WatchedTopology watched = watched(monitor);
        TextField logger = new TextField("ROOT");
        ComboBox<Level> level = Choices.list(List.of(Level.values()), Level::name);
        level.setValue(Level.DEBUG);
        TextField minutes = new TextField("5");
        FormDialog dialog = dialogs.form(
                "Log level of " + watched.title(),
                "Change Level",
                FormDialog.item(
                        "Logger",
                        logger,
                        "A class or package, or ROOT for all. ROOT at DEBUG includes Storm's own, which is a lot."),
                row(
                        "pair",
                        growing(FormDialog.item("Level", level, "")),
                        growing(FormDialog.item("Minutes", minutes, ""))),
                paragraph("Storm puts the level back afterwards.", "help"));
        dialog.onConfirm(() -> {
                    int span = FormDialog.number(minutes, 1, LONGEST_LEVEL_MINUTES);
                    String name = logger.getText().strip();
                    Level chosen = level.getValue();
                    if (name.isEmpty()) {
                        throw new IllegalArgumentException("Logger: give a class, a package or ROOT.");
                    }
                    dialog.close();
                    Work work = (target, topology) -> {
                        control.setLogLevel(target, topology, name, chosen, Duration.ofMinutes(span));
                        return "%s logs at %s for %d min.".formatted(name, chosen, span);
                    };
                    perform(monitor, watched, "change the log level of", "Changing the log level…", work);
                })
                .show(logger);
    }

    private FormDialog dialog(String verb, WatchedTopology watched, Node... items) {
        return dialogs.form(verb + " " + watched.title() + "?", verb, items).dangerous();
    }

    private void perform(Monitor monitor, WatchedTopology watched, String verb, String doing, Work work) {
        perform(
                monitor,
                "Cannot " + verb + " " + watched.title(),
                doing,
                () -> work.on(watched.target(), watched.topology()));
    }

    /** Shows {@code doing} in the monitor's status, and then what the work returns. */
    void perform(Monitor monitor, String cannot, String doing, Callable<String> work) {
        monitor.note().set(doing);
        background.run(
                work,
                outcome -> {
                    monitor.note().set(outcome);
                    monitor.refresh();
                },
                failure -> {
                    monitor.note().set("");
                    dialogs.fail(cannot, failure);
                });
    }

    private static Node about(WatchedTopology watched, String consequence) {
        return column(
                "form-item",
                paragraph(consequence),
                paragraph(
                        watched.topology().id() + " at " + watched.connection().address(), "help"));
    }

    private static Consumer<Progress> steps(Monitor monitor) {
        return step -> Platform.runLater(() -> monitor.note().set(step.step() + "…"));
    }

    private static WatchedTopology watched(Monitor monitor) {
        return monitor.last().getValue();
    }

    private static Optional<TopologyReading> reading(Monitor monitor) {
        return monitor.liveSnapshot().getValue().flatMap(Snapshot::live).map(LiveTopology::reading);
    }
}
