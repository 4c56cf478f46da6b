package dev.isobar.app.shell.run;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.design.document.Document;
import dev.isobar.app.kit.action.Action;
import dev.isobar.app.kit.dialog.Banner;
import dev.isobar.app.kit.dialog.Dialogs;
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
import dev.isobar.workflows.DebugPort;
import dev.isobar.workflows.Progress;
import dev.isobar.workflows.SandboxRun;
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
    private final Launching with;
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

    /** Told when there is something to read about a run, so that it can be brought into view. */
    public interface Listener {
        void refused();

        /** It has failed, or has gone to a real cluster. */
        void reported();
    }

    public RunController(Document document, Monitor monitor, Launching with) {
        this.document = document;
        this.monitor = monitor;
        this.with = with;
        monitor.liveSnapshot()
                .subscribe(() -> monitor.liveSnapshot()
                        .getValue()
                        .filter(Snapshot::isGone)
                        .ifPresent(gone -> Platform.runLater(() -> vanished(gone))));
        choosing = with.clusters().chosen().subscribe(chosen -> follow());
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
        return with.clusters().chosen().map(chosen -> chosen.isSandbox() ? null : "Submit");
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

    public void startInSandbox() {
        with.clusters().chosen().set(with.clusters().sandbox());
        start();
    }

    /** Present while the run is one for a debugger. */
    public Optional<DebugPort> debugPort() {
        return run.get().flatMap(DeployedDrawing::trial).flatMap(SandboxRun::debugPort);
    }

    public void debug() {
        with.clusters().chosen().set(with.clusters().sandbox());
        start(RunAttempt.Kind.DEBUG);
    }

    public void start() {
        start(RunAttempt.Kind.CLEAN);
    }

    /** Runs it in the sandbox, from the state and source positions of its last run there. */
    public void continueInSandbox() {
        with.clusters().chosen().set(with.clusters().sandbox());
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
        RunAttempt mine = new RunAttempt(with, with.clusters().chosen().get(), topology, bindings, kind);
        attempt = Optional.of(mine);
        log.begin();
        phase.set(Phase.STARTING);
        advance(mine, new Progress("Checking", 0));
        with.background()
                .run(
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
                    .ifPresent(now -> now.trial()
                            .ifPresentOrElse(
                                    trial -> kill(now), () -> with.operations().kill(monitor)));
        }
    }

    /** Runs {@code then}, unless closing now could leave a cluster with neither version of a topology. */
    public void confirmClose(Runnable then) {
        attempt.filter(RunAttempt::isReplacing)
                .ifPresentOrElse(
                        busy -> with.dialogs()
                                .fail(
                                        "%s is being replaced on %s"
                                                .formatted(
                                                        document.topology().name(),
                                                        busy.target().name()),
                                        "Wait until that is done, or cancel it, before you close this."),
                        then);
    }

    /** Leaves nothing of this document running in the sandbox. What it has on other clusters goes on. */
    public void close() {
        closed = true;
        choosing.unsubscribe();
        attempt.ifPresent(RunAttempt::cancel);
        monitor.stop();
        if (phase.get() != Phase.STOPPING) {
            Optional.ofNullable(byCluster.get(with.clusters().sandbox())).ifPresent(this::kill);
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
                with.listener().reported();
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
            with.listener().refused();
        } else if (outcome instanceof RunAttempt.LacksStore lack) {
            log.end(false, lack.message());
            offerStore(mine.target(), lack.message());
        } else {
            log.end(false, "Cancelled");
        }
        settle();
    }

    private void offerStore(NamedCluster cluster, String why) {
        Runnable submitAgain = () -> {
            if (!closed && with.clusters().chosen().get().equals(cluster)) {
                start();
            }
        };
        with.dialogs()
                .ask(
                        "Add a state store to " + cluster.name() + "?",
                        why,
                        new Dialogs.Answer(
                                "Add a State Store…", () -> with.profiles().addStateStore(cluster, submitAgain)));
    }

    private void kill(DeployedDrawing doomed) {
        SandboxRun trial = doomed.trial().orElseThrow();
        phase.set(Phase.STOPPING);
        progress.set(new Progress("Stopping", -1));
        with.background()
                .run(
                        () -> with.runner().stop(trial),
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
                    .ifPresent(trial -> with.background()
                            .run(
                                    () -> with.runner().release(trial, last),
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
        with.background()
                .run(
                        () -> with.runner()
                                .flush(stopped.drawing(), step -> Platform.runLater(() -> log.step(step.step()))),
                        flushed -> {
                            String done = "The open windows are closed, and their results are written.";
                            log.end(true, done);
                            notice.tell(done, new Action("Dismiss", notice::hide));
                            settle();
                        },
                        reason -> {
                            notice.warn(
                                    reason,
                                    new Action("Flush", () -> flush(stopped)),
                                    new Action("Dismiss", notice::hide));
                            fail(reason);
                        });
    }

    private void fail(String reason) {
        log.end(false, reason);
        settle();
        with.listener().reported();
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
        Optional<DeployedDrawing> now = Optional.ofNullable(
                        byCluster.get(with.clusters().chosen().get()))
                .filter(any -> !closed);
        if (!now.map(DeployedDrawing::watched).equals(run.get().map(DeployedDrawing::watched))) {
            now.ifPresentOrElse(deployed -> monitor.watch(deployed.watched()), monitor::stop);
        }
        run.set(now);
        if (progress.get() == null) {
            phase.set(now.isPresent() ? Phase.RUNNING : Phase.IDLE);
        }
    }
}
