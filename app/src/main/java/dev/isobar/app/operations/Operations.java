package dev.isobar.app.operations;

import static dev.isobar.app.look.Parts.column;
import static dev.isobar.app.look.Parts.growing;
import static dev.isobar.app.look.Parts.paragraph;
import static dev.isobar.app.look.Parts.row;
import static java.util.stream.Collectors.joining;

import dev.isobar.app.background.Background;
import dev.isobar.app.dialog.Alerts;
import dev.isobar.app.dialog.FormDialog;
import dev.isobar.app.look.Choices;
import dev.isobar.app.monitor.Monitor;
import dev.isobar.app.monitor.Sight;
import dev.isobar.app.monitor.Watched;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.workflows.StateAtRisk;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.scene.Node;
import javafx.scene.control.ComboBox;
import javafx.scene.control.TextField;

/** What can be done to a watched topology. Off the sandbox, whatever stops it asks first, naming it and its cluster. */
public final class Operations {
    private static final int LONGEST_DRAIN_SECONDS = 3_600;
    private static final int LONGEST_LEVEL_MINUTES = 1_440;
    private static final Duration STOCK_MESSAGE_TIMEOUT = Duration.ofSeconds(30);

    private final Alerts alerts;
    private final Background background;

    /** A change to a topology. It blocks, and says what came of it. */
    interface Work {
        String on(Cluster cluster, TopologySummary topology) throws ClusterException, InterruptedException;
    }

    public Operations(Alerts alerts, Background background) {
        this.alerts = alerts;
        this.background = background;
    }

    /** The field that asks how long tuples in flight may take to finish. */
    public static Node drainItem(TextField field, Duration usual) {
        field.setText(String.valueOf(usual.toSeconds()));
        return FormDialog.item(
                "Seconds to drain", field, "The spouts stop first, so that tuples in flight can finish.");
    }

    public static Duration drain(TextField field) {
        return Duration.ofSeconds(FormDialog.number(field, 0, LONGEST_DRAIN_SECONDS));
    }

    public void activate(Monitor monitor) {
        Watched watched = watched(monitor);
        perform(monitor, watched, "activate", "Activating…", (cluster, topology) -> {
            cluster.activate(topology);
            monitor.mark(watched, Mark.Kind.ACTIVATED);
            return "";
        });
    }

    public void deactivate(Monitor monitor) {
        Watched watched = watched(monitor);
        Runnable stop = () -> perform(monitor, watched, "deactivate", "Deactivating…", (cluster, topology) -> {
            cluster.deactivate(topology);
            monitor.mark(watched, Mark.Kind.DEACTIVATED);
            return "";
        });
        if (watched.site().isSandbox()) {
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
        Watched watched = watched(monitor);
        Consumer<Duration> kill = wait -> perform(monitor, watched, "kill", "Killing…", (cluster, topology) -> {
            cluster.kill(topology, wait);
            monitor.mark(watched, Mark.Kind.KILLED);
            return "";
        });
        if (watched.site().isSandbox()) {
            kill.accept(Duration.ZERO);
            return;
        }
        TextField drain = new TextField();
        FormDialog dialog = dialog(
                "Kill",
                watched,
                about(
                        watched,
                        "It leaves the cluster. "
                                + reading(monitor)
                                        .map(now -> new StateAtRisk(now.config()).ofEnding())
                                        .orElse(StateAtRisk.MEMORY)),
                drainItem(
                        drain,
                        reading(monitor)
                                .map(now -> now.config().messageTimeout())
                                .orElse(STOCK_MESSAGE_TIMEOUT)));
        dialog.onConfirm(() -> {
                    Duration wait = drain(drain);
                    dialog.close();
                    kill.accept(wait);
                })
                .show();
    }

    /** {@code redeploy} is given the executors that only more tasks would allow. */
    public void rebalance(Monitor monitor, BiConsumer<Watched, Map<String, Integer>> redeploy) {
        rebalance(monitor, Map.of(), redeploy, executors -> {});
    }

    /** The same with executors filled in. {@code done} is given those that were changed, if Nimbus assigned them. */
    public void rebalance(
            Monitor monitor,
            Map<String, Integer> proposed,
            BiConsumer<Watched, Map<String, Integer>> redeploy,
            Consumer<Map<String, Integer>> done) {
        Watched watched = watched(monitor);
        if (!watched.site().takesSubmissions()) {
            alerts.fail(
                    "Cannot rebalance " + watched.title(),
                    "Storm UI ignores what a rebalance asks for. Add the cluster's Nimbus hosts to its profile.");
            return;
        }
        reading(monitor).ifPresent(reading -> {
            RebalanceForm form = new RebalanceForm(
                    reading,
                    watched.site().isSandbox()
                            ? Duration.ZERO
                            : reading.config().messageTimeout());
            form.propose(proposed);
            FormDialog dialog =
                    dialog("Rebalance", watched, about(watched, new StateAtRisk(reading.config()).ofRebalance()), form);
            form.onCeiling(dialog::fit, executors -> {
                dialog.close();
                redeploy.accept(watched, executors);
            });
            dialog.onConfirm(() -> {
                        Rebalance request = form.read();
                        dialog.close();
                        perform(
                                monitor,
                                watched,
                                "rebalance",
                                "Rebalancing: waiting for the new assignment…",
                                (cluster, topology) -> {
                                    Rebalance.Result result = cluster.deployer().rebalance(topology, request);
                                    monitor.mark(watched, Mark.Kind.REBALANCED);
                                    if (result.asRequested()) {
                                        Platform.runLater(() -> done.accept(request.executors()));
                                    }
                                    return describe(request, result);
                                });
                    })
                    .show(form.start());
        });
    }

    public void setLogLevel(Monitor monitor) {
        Watched watched = watched(monitor);
        TextField logger = new TextField("ROOT");
        ComboBox<Level> level = Choices.list(List.of(Level.values()), Level::name);
        level.setValue(Level.DEBUG);
        TextField minutes = new TextField("5");
        FormDialog dialog = new FormDialog(
                alerts,
                background,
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
                    perform(
                            monitor,
                            watched,
                            "change the log level of",
                            "Changing the log level…",
                            (cluster, topology) -> {
                                cluster.setLogLevel(topology.id(), name, chosen, Duration.ofMinutes(span));
                                return "%s logs at %s for %d min.".formatted(name, chosen, span);
                            });
                })
                .show(logger);
    }

    private FormDialog dialog(String verb, Watched watched, Node... items) {
        return new FormDialog(alerts, background, verb + " " + watched.title() + "?", verb, items).dangerous();
    }

    private void perform(Monitor monitor, Watched watched, String verb, String doing, Work work) {
        monitor.note().set(doing);
        background.run(
                () -> work.on(watched.cluster(), watched.topology()),
                outcome -> {
                    monitor.note().set(outcome);
                    monitor.refresh();
                },
                failure -> {
                    monitor.note().set("");
                    alerts.fail("Cannot " + verb + " " + watched.title(), failure);
                });
    }

    private static Node about(Watched watched, String consequence) {
        return column(
                "form-item",
                paragraph(consequence),
                paragraph(watched.topology().id() + " at " + watched.cluster().address(), "help"));
    }

    private static String describe(Rebalance request, Rebalance.Result result) {
        return "Nimbus has assigned %d %s%s.%s"
                .formatted(
                        result.workers(),
                        result.workers() == 1 ? "worker" : "workers",
                        request.executors().keySet().stream()
                                .map(id -> ", " + id + " ×" + result.executors().getOrDefault(id, 0))
                                .collect(joining()),
                        result.asRequested()
                                ? ""
                                : " That is not what was asked for. The cluster may have too few free slots.");
    }

    private static Watched watched(Monitor monitor) {
        return monitor.last().getValue();
    }

    private static Optional<TopologyReading> reading(Monitor monitor) {
        return monitor.liveSight().getValue().flatMap(Sight::live).map(LiveTopology::reading);
    }
}
