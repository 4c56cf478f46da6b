package dev.isobar.app.shell.run;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Problem;
import dev.isobar.workflows.deploy.SubmitProposal;
import dev.isobar.workflows.deploy.SubmitResult;
import dev.isobar.workflows.deploy.Submitter;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.sandbox.SandboxRun;
import dev.isobar.workflows.sandbox.SandboxRunner;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One try at starting a drawing. Cancelling interrupts it, and its outcome still arrives: it may have got through. */
final class RunAttempt {
    private final SandboxRunner runner;
    private final Submitter submitter;
    private final NamedCluster target;
    private final Topology topology;
    private final Bindings bindings;
    private final boolean timestamped;
    private final Kind kind;
    private final RunDialogs questions;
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
    record Started(DeployedDrawing deployed, boolean well, String report) implements Outcome {}

    record Refused(List<Problem> problems) implements Outcome {}

    record LacksStore(String message) implements Outcome {}

    record Cancelled() implements Outcome {}

    RunAttempt(
            SandboxRunner runner,
            Submitter submitter,
            RunDialogs questions,
            NamedCluster target,
            Topology topology,
            Bindings bindings,
            Kind kind,
            boolean timestamped) {
        this.runner = runner;
        this.submitter = submitter;
        this.questions = questions;
        this.target = target;
        this.topology = topology;
        this.bindings = bindings;
        this.kind = kind;
        this.timestamped = timestamped;
    }

    NamedCluster target() {
        return target;
    }

    /** Blocks. */
    Outcome run(Optional<DeployedDrawing> earlier, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException {
        try {
            while (enter()) {
                try {
                    return target.isSandbox()
                            ? runHere(earlier.flatMap(DeployedDrawing::trial), progress)
                            : submit(progress);
                } catch (WorkflowException.LacksSecret lack) {
                    if (!questions.keepSecret(target, lack.name())) {
                        break;
                    }
                } catch (WorkflowException.WritesElsewhere elsewhere) {
                    if (!questions.allow(elsewhere)) {
                        break;
                    }
                }
            }
            return new Cancelled();
        } catch (WorkflowException.HasProblems refusal) {
            return new Refused(refusal.problems());
        } catch (WorkflowException.LacksStore lack) {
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

    private Outcome runHere(Optional<SandboxRun> earlier, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {

        SandboxRunner.Continuation continuation = handover -> {
            StartMode start = questions.continuing(handover);
            Optional.of(handover.outlook(start))
                    .filter(said -> !said.isEmpty())
                    .ifPresent(said -> progress.accept(new Progress(said, 0.5)));
            return start;
        };
        SandboxRun run = runner.rerun(
                topology,
                bindings,
                earlier,
                kind == Kind.DEBUG,
                Optional.of(continuation).filter(wanted -> kind == Kind.CONTINUE),
                progress);
        return new Started(
                deployed(run.topology(), topology, Optional.of(run)),
                true,
                "Submitted to the sandbox as " + run.topology().id());
    }

    private Outcome submit(Consumer<Progress> progress)
            throws WorkflowException, ClusterException, InterruptedException {
        Optional<SubmitResult> submitted;
        try {
            submitted = submitter.submit(
                    topology, bindings, target.profile().orElseThrow(), timestamped, this::ask, progress);
        } finally {
            replacing = false;
        }
        if (submitted.isEmpty()) {
            return new Cancelled();
        }
        SubmitResult done = submitted.get();
        return new Started(
                deployed(
                        done.running(),
                        done.rolledBack() ? Topology.empty(topology.name()) : topology,
                        Optional.empty()),
                done.failure().isEmpty(),
                done.failure()
                        .orElse("Submitted to %s as %s"
                                        .formatted(target.name(), done.running().id())
                                + done.notes().stream().map(note -> "\n" + note).collect(joining())));
    }

    private SubmitProposal.Answer ask(SubmitProposal proposal) throws InterruptedException {
        SubmitProposal.Answer answer = questions.submit(proposal);
        replacing =
                answer instanceof SubmitProposal.Accept && proposal.replacing().isPresent();
        return answer;
    }

    private DeployedDrawing deployed(TopologySummary summary, Topology drawn, Optional<SandboxRun> trial)
            throws ClusterException {
        target.connect();
        return new DeployedDrawing(new WatchedTopology(target, summary), drawn, trial);
    }

    private synchronized boolean enter() {
        thread = Thread.currentThread();
        return !cancelled;
    }

    private synchronized void leave() {
        thread = null;
    }
}
