package dev.isobar.app.launch;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.clusters.NamedCluster;
import dev.isobar.app.monitor.Watched;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.workflows.DebugPort;
import dev.isobar.workflows.Progress;
import dev.isobar.workflows.Proposal;
import dev.isobar.workflows.Run;
import dev.isobar.workflows.RunException;
import dev.isobar.workflows.Runner;
import dev.isobar.workflows.Submitted;
import dev.isobar.workflows.state.Start;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One try at starting a drawing. Cancelling interrupts it, and its outcome still arrives: it may have got through. */
final class Attempt {
    private final Launching with;
    private final NamedCluster target;
    private final Topology topology;
    private final Bindings bindings;
    private final boolean timestamped;
    private final Kind kind;
    private final Questions questions;
    private @Nullable Thread thread;
    private boolean cancelled;
    private volatile boolean replacing;

    /** How it goes about a run in the sandbox. */
    enum Kind {
        CLEAN,
        DEBUG,
        CONTINUE
    }

    /** How it ended. */
    sealed interface Outcome {}

    /** {@code well} is false where it is on the cluster but not as it should be, or its previous version is. */
    record Started(Launched launched, boolean well, String report) implements Outcome {}

    record Refused(List<Problem> problems) implements Outcome {}

    record LacksStore(String message) implements Outcome {}

    record Cancelled() implements Outcome {}

    Attempt(Launching with, NamedCluster target, Topology topology, Bindings bindings, Kind kind) {
        this.kind = kind;
        this.with = with;
        this.target = target;
        this.topology = topology;
        this.bindings = bindings;
        timestamped = with.clusters().timestamped().get();
        questions = new Questions(with, target);
    }

    NamedCluster target() {
        return target;
    }

    /** Blocks. */
    Outcome run(Optional<Launched> earlier, Consumer<Progress> progress)
            throws RunException, ClusterException, IOException {
        try {
            while (enter()) {
                try {
                    return target.isSandbox() ? runHere(earlier.flatMap(Launched::trial), progress) : submit(progress);
                } catch (RunException.LacksSecret lack) {
                    if (!questions.keepSecret(lack.name())) {
                        break;
                    }
                } catch (RunException.WritesElsewhere elsewhere) {
                    if (!questions.allow(elsewhere)) {
                        break;
                    }
                }
            }
            return new Cancelled();
        } catch (RunException.HasProblems refusal) {
            return new Refused(refusal.problems());
        } catch (RunException.LacksStore lack) {
            return new LacksStore(String.valueOf(lack.getMessage()));
        } catch (InterruptedException e) {
            return new Cancelled();
        } finally {
            leave();
        }
    }

    synchronized void cancel() {
        cancelled = true;
        if (thread != null) {
            thread.interrupt();
        }
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    /** Whether it has stopped a topology on a real cluster, and has yet to see another in its place. */
    boolean isReplacing() {
        return replacing;
    }

    private Outcome runHere(Optional<Run> earlier, Consumer<Progress> progress)
            throws RunException, ClusterException, IOException, InterruptedException {
        Runner runner = with.runner();
        CheckedTopology checked = runner.builder().approve(topology, bindings, Workers.HERE);
        // The runner replaces a run by its name, which Save As has changed.
        Optional<Run> renamed =
                earlier.filter(run -> !run.drawing().topology().name().equals(topology.name()));
        if (renamed.isPresent() && !target.isDormant()) {
            progress.accept(new Progress("Stopping the earlier run", 0));
            runner.stop(renamed.get());
        }
        // Debugging again keeps the port, which the user's debugger is set up for.
        Optional<DebugPort> port = Optional.empty();
        if (kind == Kind.DEBUG) {
            Optional<DebugPort> before = earlier.flatMap(Run::debugPort);
            port = before.isPresent() ? before : Optional.of(DebugPort.choose());
        }
        Runner.Continuation continuation = handover -> {
            Start start = questions.continuing(handover);
            Optional.of(handover.outlook(start))
                    .filter(said -> !said.isEmpty())
                    .ifPresent(said -> progress.accept(new Progress(said, 0.5)));
            return start;
        };
        Run run =
                runner.run(checked, port, Optional.of(continuation).filter(wanted -> kind == Kind.CONTINUE), progress);
        return new Started(
                launched(run.topology(), topology, Optional.of(run)),
                true,
                "Submitted to the sandbox as " + run.topology().id());
    }

    private Outcome submit(Consumer<Progress> progress) throws RunException, ClusterException, InterruptedException {
        Optional<Submitted> submitted;
        try {
            submitted = with.submitter()
                    .submit(topology, bindings, target.profile().orElseThrow(), timestamped, this::ask, progress);
        } finally {
            replacing = false;
        }
        if (submitted.isEmpty()) {
            return new Cancelled();
        }
        Submitted done = submitted.get();
        return new Started(
                launched(
                        done.running(),
                        done.rolledBack() ? Topology.empty(topology.name()) : topology,
                        Optional.empty()),
                done.failure().isEmpty(),
                done.failure()
                        .orElse("Submitted to %s as %s"
                                        .formatted(target.name(), done.running().id())
                                + done.notes().stream().map(note -> "\n" + note).collect(joining())));
    }

    private Proposal.Answer ask(Proposal proposal) throws InterruptedException {
        Proposal.Answer answer = questions.submit(proposal);
        replacing = answer instanceof Proposal.Accept && proposal.replacing().isPresent();
        return answer;
    }

    private Launched launched(TopologySummary summary, Topology drawn, Optional<Run> trial) throws ClusterException {
        target.connect();
        return new Launched(new Watched(target, summary), drawn, trial);
    }

    private synchronized boolean enter() {
        thread = Thread.currentThread();
        return !cancelled;
    }

    private synchronized void leave() {
        thread = null;
    }
}
