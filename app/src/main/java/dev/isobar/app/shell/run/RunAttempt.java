package dev.isobar.app.shell.run;

import static java.util.stream.Collectors.joining;

import dev.isobar.app.operate.clusters.NamedCluster;
import dev.isobar.app.operate.monitor.WatchedTopology;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Proof;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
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
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One try at starting a drawing. A cancelled attempt still returns an outcome, since the submit may already have
 * succeeded.
 */
final class RunAttempt {
    private final SandboxRunner runner;
    private final Submitter submitter;
    private final NamedCluster target;
    private final Topology topology;
    private final Bindings bindings;
    private final boolean timestamped;
    private final Kind kind;
    private final RunDialogs runDialogs;
    private @Nullable Thread thread;
    private boolean cancelled;
    private volatile boolean replacing;

    /** How a run in the sandbox starts. */
    enum Kind {
        CLEAN,
        DEBUG,
        CONTINUE
    }

    /** How it ended. */
    sealed interface Outcome {}

    /** Something is on the cluster: the new build, or the one before it after a rollback. */
    record Started(DeployedDrawing deployed, BuildLog.Kind ending, String report) implements Outcome {}

    record Refused(List<Problem> problems) implements Outcome {}

    record LacksStore(String message) implements Outcome {}

    record Cancelled() implements Outcome {}

    RunAttempt(
            SandboxRunner runner,
            Submitter submitter,
            RunDialogs runDialogs,
            NamedCluster target,
            Topology topology,
            Bindings bindings,
            Kind kind,
            boolean timestamped) {
        this.runner = runner;
        this.submitter = submitter;
        this.runDialogs = runDialogs;
        this.target = target;
        this.topology = topology;
        this.bindings = bindings;
        this.kind = kind;
        this.timestamped = timestamped;
    }

    NamedCluster target() {
        return target;
    }

    /** The checker's view of the drawing as it was when the attempt began, plus the problems that only the attempt found. */
    CheckedTopology checkedWith(List<Problem> found) {
        CheckedTopology checked = Checker.check(topology, bindings);
        return checked.plus(found.stream()
                .filter(problem -> !checked.problems().contains(problem))
                .toList());
    }

    /** Blocks. */
    Outcome run(Optional<DeployedDrawing> earlier, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException {
        try {
            while (enter()) {
                try {
                    return target.isSandbox()
                            ? runInSandbox(earlier.flatMap(DeployedDrawing::sandboxRun), progress)
                            : submit(progress);
                } catch (WorkflowException.LacksSecret lack) {
                    if (!runDialogs.askForSecret(target, lack.name())) {
                        break;
                    }
                } catch (WorkflowException.LacksDriver lack) {
                    if (!runDialogs.offerDriver(lack)) {
                        break;
                    }
                } catch (WorkflowException.LacksColumns lack) {
                    if (!runDialogs.offerColumns(lack)) {
                        break;
                    }
                } catch (WorkflowException.WritesElsewhere elsewhere) {
                    if (!runDialogs.allow(elsewhere)) {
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

    /**
     * Whether a redeploy on a real cluster is under way, so that the old topology may be gone and the new one not yet
     * running.
     */
    boolean isReplacing() {
        return replacing;
    }

    private Outcome runInSandbox(Optional<SandboxRun> earlier, Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {

        SandboxRunner.Continuation continuation = handover -> {
            StartMode start = runDialogs.continuing(handover);
            Optional.of(handover.describe(start))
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
                BuildLog.Kind.SUCCESS,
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
        Topology running = done.rolledBack() ? Topology.empty(topology.name()) : topology;
        Proof.Result result = done.proof().result();
        Stream<String> lines = result.isSuccess()
                ? Stream.concat(
                        Stream.of(
                                "Submitted to %s as %s"
                                        .formatted(target.name(), done.running().id()),
                                done.summary()),
                        done.notes().stream())
                : Stream.concat(
                        Stream.of(done.summary()),
                        done.failedRun().filter(id -> done.rolledBack()).stream()
                                .map(id -> "The Logs tab has the failed run, " + id + ", among its runs."));
        return new Started(
                deployed(done.running(), running, Optional.empty()),
                result.isSuccess()
                        ? BuildLog.Kind.SUCCESS
                        : result == Proof.Result.FAILED ? BuildLog.Kind.FAILURE : BuildLog.Kind.CAUTION,
                lines.filter(line -> !line.isEmpty()).collect(joining("\n")));
    }

    private SubmitProposal.Answer ask(SubmitProposal proposal) throws InterruptedException {
        SubmitProposal.Answer answer = runDialogs.submit(proposal);
        replacing =
                answer instanceof SubmitProposal.Accept && proposal.replacing().isPresent();
        return answer;
    }

    private DeployedDrawing deployed(TopologySummary summary, Topology drawn, Optional<SandboxRun> sandboxRun)
            throws ClusterException {
        target.connect();
        return new DeployedDrawing(new WatchedTopology(target, summary), drawn, sandboxRun);
    }

    private synchronized boolean enter() {
        thread = Thread.currentThread();
        return !cancelled;
    }

    private synchronized void leave() {
        thread = null;
    }
}
