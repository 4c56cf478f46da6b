package dev.isobar.app.shell.run;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edit;
import dev.isobar.workflows.deploy.Submitter;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.sandbox.DebugPort;
import dev.isobar.workflows.sandbox.SandboxRun;
import dev.isobar.workflows.sandbox.SandboxRunner;
import dev.isobar.workflows.state.OpenWindows;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;
import javafx.util.Subscription;

/** Runs one document on the chosen cluster, and points a monitor at what it has running there. */
public final class RunController {
    private final Document document;
    private final Monitor monitor;
    private final KnownClusters clusters;
    private final SandboxRunner runner;
    private final Submitter submitter;
    private final RunDialogs questions;
    private final Background background;
    private final Listener listener;
    private final Map<NamedCluster, DeployedDrawing> byCluster = new HashMap<>();
    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.IDLE);
    private final ObjectProperty<Optional<DeployedDrawing>> run = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Progress> progress = new SimpleObjectProperty<>();
    private final BuildLog log = new BuildLog();
    private final Banner notice = new Banner();
    private final Subscription choosing;
    private Optional<RunAttempt> attempt = Optional.empty();
    private boolean closed;

    /** While a new run is starting, the earlier one goes on. */
    public enum Phase {
        IDLE,
        STARTING,
        RUNNING,
        STOPPING
    }

    /** What a run needs of the rest of the window. */
    public interface Listener {
        /** Problems have stopped it. */
        void refused();

        /** It has failed, or has gone to a real cluster. */
        void reported();

        /** The user has pressed Stop on a real cluster. */
        void askToKill(Monitor monitor);

        void lacksStore(NamedCluster cluster, String why, Runnable submitAgain);
    }

    public RunController(
            Document document,
            Monitor monitor,
            KnownClusters clusters,
            SandboxRunner runner,
            Submitter submitter,
            RunDialogs questions,
            Background background,
            Listener listener) {
        this.document = document;
        this.monitor = monitor;
        this.clusters = clusters;
        this.runner = runner;
        this.submitter = submitter;
        this.questions = questions;
        this.background = background;
        this.listener = listener;
        monitor.liveSnapshot()
                .subscribe(() -> monitor.liveSnapshot()
                        .getValue()
                        .filter(Snapshot::isGone)
                        .ifPresent(gone -> Platform.runLater(() -> vanished(gone))));
        choosing = clusters.chosen().subscribe(chosen -> follow());
    }

    public Monitor monitor() {
        return monitor;
    }

    public ObservableValue<Phase> phase() {
        return phase;
    }

    /** What it has on the chosen cluster. */
    public ObservableValue<Optional<DeployedDrawing>> run() {
        return run;
    }

    /** What Run is called; absent while it goes to the sandbox. */
    public ObservableValue<String> verb() {
        return clusters.chosen().map(chosen -> chosen.isSandbox() ? null : "Submit");
    }

    /** Absent unless it is starting or stopping. */
    public ObservableValue<Progress> progress() {
        return progress;
    }

    public BuildLog log() {
        return log;
    }

    /** Says what a stop has left unwritten. */
    public Banner notice() {
        return notice;
    }

    /** Whether that is this drawing, as it was last started on that cluster. */
    public boolean started(WatchedTopology watched) {
        return Optional.ofNullable(byCluster.get(watched.site()))
                .filter(mine -> mine.watched().is(watched))
                .isPresent();
    }

    /** Makes an edit that the running topology has had already, as by a rebalance. */
    public void changed(WatchedTopology watched, Edit edit) {
        document.commitTyping();
        document.apply(edit);
        if (started(watched)) {
            byCluster.computeIfPresent(
                    watched.site(),
                    (site, was) -> new DeployedDrawing(was.watched(), edit.apply(was.drawn()), was.trial()));
            follow();
        }
    }

    /** Under the drawing's own name, so in place of what runs there. */
    public void startOn(NamedCluster cluster) {
        clusters.timestamped().set(false);
        clusters.chosen().set(cluster);
        start();
    }

    public void startInSandbox() {
        clusters.chosen().set(clusters.sandbox());
        start();
    }

    /** Present while the run is one for a debugger. */
    public Optional<DebugPort> debugPort() {
        return run.get().flatMap(DeployedDrawing::trial).flatMap(SandboxRun::debugPort);
    }

    public void debug() {
        clusters.chosen().set(clusters.sandbox());
        start(RunAttempt.Kind.DEBUG);
    }

    public void start() {
        start(RunAttempt.Kind.CLEAN);
    }

    /** Runs it in the sandbox, from the state and source positions of its last run there. */
    public void continueInSandbox() {
        clusters.chosen().set(clusters.sandbox());
        start(RunAttempt.Kind.CONTINUE);
    }

    private void start(RunAttempt.Kind kind) {
        if (progress.get() != null) {
            return;
        }
        document.commitTyping();
        Topology topology = document.topology();
        Bindings bindings = document.bindings();
        Optional<DeployedDrawing> earlier = run.get();
        RunAttempt mine = new RunAttempt(
                runner,
                submitter,
                questions,
                clusters.chosen().get(),
                topology,
                bindings,
                kind,
                clusters.timestamped().get());
        attempt = Optional.of(mine);
        log.begin();
        phase.set(Phase.STARTING);
        advance(mine, new Progress("Checking", 0));
        background.run(
                () -> mine.run(earlier, step -> Platform.runLater(() -> advance(mine, step))),
                outcome -> finish(mine, outcome, topology, bindings),
                failure -> {
                    if (isAbandoned(mine)) {
                        finish(mine, new RunAttempt.Cancelled(), topology, bindings);
                    } else {
                        fail(failure);
                    }
                });
    }

    /** Cancels a start that is under way, or else kills the run. Off the sandbox, it asks first. */
    public void stop() {
        if (phase.get() == Phase.STARTING) {
            attempt.ifPresent(RunAttempt::cancel);
            progress.set(new Progress("Cancelling", -1));
        } else if (phase.get() == Phase.RUNNING) {
            run.get()
                    .ifPresent(
                            now -> now.trial().ifPresentOrElse(trial -> kill(now), () -> listener.askToKill(monitor)));
        }
    }

    /** Runs {@code then}, unless closing now could leave a cluster with neither version of a topology. */
    public void confirmClose(Runnable then) {
        attempt.filter(RunAttempt::isReplacing)
                .ifPresentOrElse(
                        busy -> questions.refuseToClose(document.topology().name(), busy.target()), then);
    }

    /** Leaves nothing of this document running in the sandbox. What it has on other clusters goes on. */
    public void close() {
        closed = true;
        choosing.unsubscribe();
        attempt.ifPresent(RunAttempt::cancel);
        monitor.stop();
        if (phase.get() != Phase.STOPPING) {
            Optional.ofNullable(byCluster.get(clusters.sandbox())).ifPresent(this::kill);
        }
    }

    /** On a real cluster, what happens after a cancel still matters. */
    private static boolean isAbandoned(RunAttempt attempt) {
        return attempt.isCancelled() && attempt.target().isSandbox();
    }

    private void advance(RunAttempt mine, Progress step) {
        if (!isAbandoned(mine)) {
            progress.set(step);
            log.step(step.step());
        }
    }

    private void finish(RunAttempt mine, RunAttempt.Outcome outcome, Topology topology, Bindings bindings) {
        if (outcome instanceof RunAttempt.Started started) {
            log.end(started.well(), started.report());
            if (mine.target().isSandbox()) {
                notice.hide();
            }
            byCluster.put(mine.target(), started.deployed());
            if (isAbandoned(mine)) {
                kill(started.deployed());
                return;
            }
            if (!mine.target().isSandbox() && !closed) {
                listener.reported();
            }
        } else if (outcome instanceof RunAttempt.Refused refused) {
            CheckedTopology checked = Checker.check(topology, bindings);
            document.verified(checked.plus(refused.problems().stream()
                    .filter(problem -> !checked.problems().contains(problem))
                    .toList()));
            log.end(
                    false,
                    "Problems stop the run:\n"
                            + refused.problems().stream()
                                    .filter(Problem::isError)
                                    .map(Problem::sentence)
                                    .collect(joining("\n")));
            listener.refused();
        } else if (outcome instanceof RunAttempt.LacksStore lack) {
            log.end(false, lack.message());
            listener.lacksStore(mine.target(), lack.message(), () -> {
                if (!closed && clusters.chosen().get().equals(mine.target())) {
                    start();
                }
            });
        } else {
            log.end(false, "Cancelled");
        }
        settle();
    }

    private void kill(DeployedDrawing doomed) {
        SandboxRun trial = doomed.trial().orElseThrow();
        phase.set(Phase.STOPPING);
        progress.set(new Progress("Stopping", -1));
        background.run(
                () -> runner.stop(trial),
                open -> {
                    log.end(true, "Stopped " + trial.topology().id());
                    forget(doomed.watched());
                    settle();
                    tell(open, trial);
                },
                this::fail);
    }

    /** It has left its cluster, perhaps by other means than Stop. */
    private void vanished(Snapshot gone) {
        if (started(gone.watched()) && phase.get() == Phase.RUNNING) {
            Optional<TopologyReading> last = gone.live().map(LiveTopology::reading);
            Optional.ofNullable(byCluster.get(gone.watched().site()))
                    .flatMap(DeployedDrawing::trial)
                    .ifPresent(trial -> background.run(
                            () -> runner.release(trial, last),
                            open -> tell(open, trial),
                            reason -> log.end(false, reason)));
        }
        forget(gone.watched());
    }

    private void tell(OpenWindows open, SandboxRun stopped) {
        if (open.isEmpty() || closed || phase.get() != Phase.IDLE) {
            return;
        }
        List<Action> answers = new ArrayList<>();
        if (open.canBeFlushed()) {
            answers.add(new Action("Flush", () -> flush(stopped)));
        }
        answers.add(new Action("Continue", this::continueInSandbox));
        answers.add(new Action("Dismiss", notice::hide));
        notice.tell(
                "Stopped. " + open.sentence()
                        + (open.canBeFlushed() ? " Flush writes them now, and ends the state." : ""),
                answers.toArray(Action[]::new));
    }

    private void flush(SandboxRun stopped) {
        if (progress.get() != null) {
            return;
        }
        notice.hide();
        log.begin();
        phase.set(Phase.STOPPING);
        progress.set(new Progress("Flushing", -1));
        background.run(
                () -> runner.flush(stopped.drawing(), step -> Platform.runLater(() -> log.step(step.step()))),
                flushed -> {
                    String done = "The open windows are closed, and their results are written.";
                    log.end(true, done);
                    notice.tell(done, new Action("Dismiss", notice::hide));
                    settle();
                },
                reason -> {
                    notice.warn(reason, new Action("Flush", () -> flush(stopped)), new Action("Dismiss", notice::hide));
                    fail(reason);
                });
    }

    private void fail(String reason) {
        log.end(false, reason);
        settle();
        listener.reported();
    }

    private void forget(WatchedTopology gone) {
        if (started(gone)) {
            byCluster.remove(gone.site());
            follow();
        }
    }

    private void settle() {
        progress.set(null);
        follow();
    }

    private void follow() {
        Optional<DeployedDrawing> now =
                Optional.ofNullable(byCluster.get(clusters.chosen().get())).filter(any -> !closed);
        if (!now.map(DeployedDrawing::watched).equals(run.get().map(DeployedDrawing::watched))) {
            now.ifPresentOrElse(deployed -> monitor.watch(deployed.watched()), monitor::stop);
        }
        run.set(now);
        if (progress.get() == null) {
            phase.set(now.isPresent() ? Phase.RUNNING : Phase.IDLE);
        }
    }
}
