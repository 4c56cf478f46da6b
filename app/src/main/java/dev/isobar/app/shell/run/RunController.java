package dev.isobar.app.shell.run;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.background.Background;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.operate.clusters.KnownClusters;
import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.Monitor;
import dev.isobar.app.operate.monitor.Snapshot;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.model.check.Problem;
import dev.isobar.model.edit.Edit;
import dev.isobar.workflows.deploy.Submitter;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.sandbox.DebugPort;
import dev.isobar.workflows.sandbox.SandboxRun;
import dev.isobar.workflows.sandbox.SandboxRunner;
import dev.isobar.workflows.state.OpenWindows;
import java.util.HashMap;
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
    private final RunDialogs runDialogs;
    private final Background background;
    private final Listener listener;
    private final Map<NamedCluster, DeployedDrawing> byCluster = new HashMap<>();
    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.IDLE);
    private final ObjectProperty<Optional<DeployedDrawing>> run = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Progress> progress = new SimpleObjectProperty<>();
    private final BuildLog log = new BuildLog();
    private final OpenWindowsNotice notice = new OpenWindowsNotice();
    private final Subscription chosenCluster;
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
        /** The drawing's problems have prevented the run. */
        void refused();

        /** The build log has something to show: a failure, or a submit to a real cluster. */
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
            RunDialogs runDialogs,
            Background background,
            Listener listener) {
        this.document = document;
        this.monitor = monitor;
        this.clusters = clusters;
        this.runner = runner;
        this.submitter = submitter;
        this.runDialogs = runDialogs;
        this.background = background;
        this.listener = listener;
        monitor.liveSnapshot()
                .subscribe(() -> monitor.liveSnapshot()
                        .getValue()
                        .filter(Snapshot::isGone)
                        .ifPresent(gone -> Platform.runLater(() -> handleGone(gone))));
        chosenCluster = clusters.chosen().subscribe(chosen -> follow());
    }

    public Monitor monitor() {
        return monitor;
    }

    public ObservableValue<Phase> phase() {
        return phase;
    }

    /** This document's run on the chosen cluster. */
    public ObservableValue<Optional<DeployedDrawing>> run() {
        return run;
    }

    /** Whether the chosen cluster's profile allows a submit and a kill. */
    public ObservableValue<Boolean> mayChangeCluster() {
        return clusters.chosenIs(cluster -> !cluster.isReadOnly());
    }

    /** The Run button's label; null while the sandbox is chosen. */
    public ObservableValue<String> verb() {
        return clusters.chosen().map(chosen -> chosen.isSandbox() ? null : "Submit");
    }

    /** Null unless a run is starting or stopping. */
    public ObservableValue<Progress> progress() {
        return progress;
    }

    public BuildLog log() {
        return log;
    }

    /** The banner about the windows that a stopped run left open. */
    public Banner notice() {
        return notice.banner();
    }

    /** Whether {@code watched} is this document's latest run on its cluster. */
    public boolean started(WatchedTopology watched) {
        return runOn(watched.cluster())
                .filter(current -> current.watched().is(watched))
                .isPresent();
    }

    /** Applies an edit that the running topology already has, for example after a rebalance. */
    public void changed(WatchedTopology watched, Edit edit) {
        document.commitTyping();
        document.apply(edit);
        if (started(watched)) {
            byCluster.computeIfPresent(
                    watched.cluster(),
                    (cluster, was) -> new DeployedDrawing(was.watched(), edit.apply(was.drawn()), was.sandboxRun()));
            follow();
        }
    }

    /** Starts the drawing with no timestamp in its name, so that it replaces its run on that cluster. */
    public void startOn(NamedCluster cluster) {
        clusters.timestamped().set(false);
        clusters.chosen().set(cluster);
        start();
    }

    public void startInSandbox() {
        clusters.chosen().set(clusters.sandbox());
        start();
    }

    /** Present while the run is a debug run. */
    public Optional<DebugPort> debugPort() {
        return run.get().flatMap(DeployedDrawing::sandboxRun).flatMap(SandboxRun::debugPort);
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

        Optional<DeployedDrawing> earlier = run.get();
        RunAttempt current = new RunAttempt(
                runner,
                submitter,
                runDialogs,
                clusters.chosen().get(),
                document.handOver(),
                document.bindings(),
                kind,
                clusters.timestamped().get());
        attempt = Optional.of(current);
        log.begin();
        phase.set(Phase.STARTING);
        advance(current, new Progress("Checking", 0));
        background.run(
                () -> current.run(earlier, step -> Platform.runLater(() -> advance(current, step))),
                outcome -> finish(current, outcome),
                failure -> {
                    if (isAbandoned(current)) {
                        finish(current, new RunAttempt.Cancelled());
                    } else {
                        fail(failure);
                    }
                });
    }

    /** Cancels a start that is under way, or else kills the run. Outside the sandbox, it asks first. */
    public void stop() {
        if (phase.get() == Phase.STARTING) {
            attempt.ifPresent(RunAttempt::cancel);
            progress.set(new Progress("Cancelling", -1));
        } else if (phase.get() == Phase.RUNNING) {
            run.get()
                    .ifPresent(now -> now.sandboxRun()
                            .ifPresentOrElse(sandboxRun -> kill(now), () -> listener.askToKill(monitor)));
        }
    }

    /** Runs {@code then}, unless closing now could leave a cluster with neither version of a topology. */
    public void confirmClose(Runnable then) {
        attempt.filter(RunAttempt::isReplacing)
                .ifPresentOrElse(
                        busy -> runDialogs.refuseToClose(document.topology().name(), busy.target()), then);
    }

    /** Kills this document's run in the sandbox. Its runs on other clusters continue. */
    public void close() {
        closed = true;
        chosenCluster.unsubscribe();
        attempt.ifPresent(RunAttempt::cancel);
        monitor.stop();
        if (phase.get() != Phase.STOPPING) {
            runOn(clusters.sandbox()).ifPresent(this::kill);
        }
    }

    /**
     * Only a sandbox attempt is dropped when it is cancelled. On a real cluster, the user must still see the outcome.
     */
    private static boolean isAbandoned(RunAttempt attempt) {
        return attempt.isCancelled() && attempt.target().isSandbox();
    }

    private void advance(RunAttempt current, Progress step) {
        if (!isAbandoned(current)) {
            progress.set(step);
            log.step(step.step());
        }
    }

    private void finish(RunAttempt current, RunAttempt.Outcome outcome) {
        if (outcome instanceof RunAttempt.Started started) {
            log.add(started.ending(), started.report());
            if (current.target().isSandbox()) {
                notice.hide();
            }
            byCluster.put(current.target(), started.deployed());
            if (isAbandoned(current)) {
                kill(started.deployed());
                return;
            }
            if (!current.target().isSandbox() && !closed) {
                listener.reported();
            }
        } else if (outcome instanceof RunAttempt.Refused refused) {
            document.verified(current.checkedWith(refused.problems()));
            String errors = refused.problems().stream()
                    .filter(Problem::isError)
                    .map(Problem::sentence)
                    .collect(joining("\n"));
            log.end(false, "Problems stop the run:\n" + errors);
            listener.refused();
        } else if (outcome instanceof RunAttempt.LacksStore lack) {
            log.end(false, lack.message());
            listener.lacksStore(current.target(), lack.message(), () -> {
                if (!closed && clusters.chosen().get().equals(current.target())) {
                    start();
                }
            });
        } else {
            log.end(false, "Cancelled");
        }
        endProgress();
    }

    private void kill(DeployedDrawing deployed) {
        SandboxRun sandboxRun = deployed.sandboxRun().orElseThrow();
        phase.set(Phase.STOPPING);
        progress.set(new Progress("Stopping", -1));
        background.run(
                () -> runner.stop(sandboxRun),
                open -> {
                    log.end(true, "Stopped " + sandboxRun.topology().id());
                    forget(deployed.watched());
                    endProgress();
                    showOpenWindows(open, sandboxRun);
                },
                this::fail);
    }

    /** Handles a topology that is no longer on its cluster, perhaps because it was killed from elsewhere. */
    private void handleGone(Snapshot gone) {
        if (started(gone.watched()) && phase.get() == Phase.RUNNING) {
            Optional<TopologyReading> last = gone.live().map(LiveTopology::reading);
            runOn(gone.watched().cluster())
                    .flatMap(DeployedDrawing::sandboxRun)
                    .ifPresent(sandboxRun -> background.run(
                            () -> runner.release(sandboxRun, last),
                            open -> showOpenWindows(open, sandboxRun),
                            reason -> log.end(false, reason)));
        }
        forget(gone.watched());
    }

    private void showOpenWindows(OpenWindows open, SandboxRun stopped) {
        if (!open.isEmpty() && !closed && phase.get() == Phase.IDLE) {
            notice.showOpen(open, () -> flush(stopped), this::continueInSandbox);
        }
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
                    log.end(true, OpenWindowsNotice.FLUSHED);
                    notice.showFlushed();
                    endProgress();
                },
                reason -> {
                    notice.showFailure(reason, () -> flush(stopped));
                    fail(reason);
                });
    }

    private void fail(String reason) {
        log.end(false, reason);
        endProgress();
        listener.reported();
    }

    private void forget(WatchedTopology gone) {
        if (started(gone)) {
            byCluster.remove(gone.cluster());
            follow();
        }
    }

    private Optional<DeployedDrawing> runOn(NamedCluster cluster) {
        return Optional.ofNullable(byCluster.get(cluster));
    }

    /** Ends a start, stop or flush. */
    private void endProgress() {
        progress.set(null);
        follow();
    }

    /** Points the monitor, {@link #run} and {@link #phase} at the chosen cluster. */
    private void follow() {
        Optional<DeployedDrawing> now = runOn(clusters.chosen().get()).filter(any -> !closed);
        if (!now.map(DeployedDrawing::watched).equals(run.get().map(DeployedDrawing::watched))) {
            now.ifPresentOrElse(deployed -> monitor.watch(deployed.watched()), monitor::stop);
        }
        run.set(now);
        if (progress.get() == null) {
            phase.set(now.isPresent() ? Phase.RUNNING : Phase.IDLE);
        }
    }
}
