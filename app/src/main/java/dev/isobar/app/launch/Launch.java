package dev.isobar.app.launch;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.background.Background;
import dev.isobar.app.document.Document;
import dev.isobar.app.monitor.Monitor;
import dev.isobar.app.monitor.Sight;
import dev.isobar.app.monitor.Watched;
import dev.isobar.app.run.Progress;
import dev.isobar.app.run.Run;
import dev.isobar.app.run.Runner;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import java.time.Duration;
import java.util.Optional;
import javafx.application.Platform;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.value.ObservableValue;

/** Runs one document in the sandbox, and points a monitor at the run. */
public final class Launch {
    private static final Duration POLL_INTERVAL = Duration.ofMillis(500);

    private final Document document;
    private final Monitor monitor;
    private final Runner runner;
    private final Background background;
    private final Listener listener;
    private final ObjectProperty<Phase> phase = new SimpleObjectProperty<>(Phase.IDLE);
    private final ObjectProperty<Optional<Run>> run = new SimpleObjectProperty<>(Optional.empty());
    private final ObjectProperty<Progress> progress = new SimpleObjectProperty<>();
    private final BuildLog log = new BuildLog();
    private Attempt attempt = new Attempt();

    /** While a new run is starting, the earlier one goes on. */
    public enum Phase {
        IDLE,
        STARTING,
        RUNNING,
        STOPPING
    }

    /** Told when a run does not start, so that the reason can be brought into view. */
    public interface Listener {
        void refused();

        void failed();
    }

    public Launch(Document document, Monitor monitor, Runner runner, Background background, Listener listener) {
        this.document = document;
        this.monitor = monitor;
        this.runner = runner;
        this.background = background;
        this.listener = listener;
        monitor.sight().subscribe(() -> {
            if (monitor.sight().getValue().filter(Sight::isGone).isPresent()) {
                Platform.runLater(this::forgetIfGone);
            }
        });
    }

    public ObservableValue<Phase> phase() {
        return phase;
    }

    public ObservableValue<Optional<Run>> run() {
        return run;
    }

    /** Absent unless it is starting or stopping. */
    public ObservableValue<Progress> progress() {
        return progress;
    }

    public BuildLog log() {
        return log;
    }

    public void start() {
        if (progress.get() != null) {
            return;
        }
        document.commitTyping();
        Topology topology = document.topology();
        Bindings bindings = document.bindings();
        Optional<Run> earlier = run.get();
        Attempt mine = new Attempt();
        attempt = mine;
        log.begin();
        phase.set(Phase.STARTING);
        advance(new Progress("Checking", 0));
        background.run(
                () -> mine.run(runner, topology, bindings, earlier, step -> Platform.runLater(() -> advance(step))),
                outcome -> finish(outcome, topology, bindings),
                failure -> {
                    if (mine.isCancelled()) {
                        finish(new Attempt.Cancelled(), topology, bindings);
                    } else {
                        fail(failure);
                    }
                });
    }

    /** Cancels a start that is under way, or else kills the run. */
    public void stop() {
        if (phase.get() == Phase.STARTING) {
            attempt.cancel();
            progress.set(new Progress("Cancelling", -1));
        } else if (phase.get() == Phase.RUNNING) {
            run.get().ifPresent(this::kill);
        }
    }

    /** Leaves nothing of this document running. */
    public void close() {
        attempt.cancel();
        monitor.stop();
        if (phase.get() != Phase.STOPPING) {
            run.get().ifPresent(this::kill);
        }
    }

    private void advance(Progress step) {
        if (!attempt.isCancelled()) {
            progress.set(step);
            log.step(step.step());
        }
    }

    private void finish(Attempt.Outcome outcome, Topology topology, Bindings bindings) {
        if (outcome instanceof Attempt.Started started) {
            Run now = started.run();
            log.end(true, "Submitted to the sandbox as " + now.topology().id());
            run.set(Optional.of(now));
            if (attempt.isCancelled()) {
                kill(now);
                return;
            }
            monitor.watch(new Watched(now.cluster(), now.topology()), POLL_INTERVAL);
        } else if (outcome instanceof Attempt.Refused refused) {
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
        } else {
            log.end(false, "Cancelled");
        }
        settle();
    }

    private void kill(Run doomed) {
        phase.set(Phase.STOPPING);
        progress.set(new Progress("Stopping", -1));
        background.run(
                () -> {
                    // A sandbox that has died took the run with it.
                    if (runner.sandbox().running().isPresent()) {
                        runner.stop(doomed);
                    }
                    return doomed.topology().id();
                },
                id -> {
                    log.end(true, "Stopped " + id);
                    forget();
                    settle();
                },
                this::fail);
    }

    private void fail(String reason) {
        log.end(false, reason);
        settle();
        listener.failed();
    }

    private void forgetIfGone() {
        if (monitor.sight().getValue().filter(Sight::isGone).isPresent()) {
            forget();
            if (phase.get() == Phase.RUNNING) {
                settle();
            }
        }
    }

    private void forget() {
        run.set(Optional.empty());
        monitor.stop();
    }

    private void settle() {
        progress.set(null);
        phase.set(run.get().isPresent() ? Phase.RUNNING : Phase.IDLE);
    }
}
