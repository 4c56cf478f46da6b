package dev.isobar.workflows.sandbox;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.build.ReadinessCheck;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.deploy.AutoCredentials;
import dev.isobar.workflows.deploy.Flush;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.BuildState;
import dev.isobar.workflows.state.EarlierRun;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.OpenWindows;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** Starts, stops and flushes runs in the sandbox. Every method blocks; interrupt the thread to cancel. */
public final class SandboxRunner {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(60);
    private static final Duration SHORT_DRAIN = Duration.ofSeconds(2);
    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(10);

    /** Workers report every second, and a sink acks with its next checkpoint. */
    private static final Duration QUIET = Duration.ofMillis(2500);

    private final DrawingBuilder builder;
    private final SandboxOnDemand sandbox;
    private final ProjectSecrets secrets;
    private final RemoteTargets remoteTargets;
    private final History history;
    private final RunSlots slots;

    /** Chooses the start mode of a run that continues from the last run. It is called before anything is stopped. */
    public interface Continuation {
        /** Throws {@link InterruptedException} to cancel. */
        StartMode choose(Handover handover) throws WorkflowException, InterruptedException;
    }

    /** The runs' checkpoints go under {@code stateFolder}. */
    public SandboxRunner(
            DrawingBuilder builder,
            SandboxOnDemand sandbox,
            ProjectSecrets secrets,
            RemoteTargets remoteTargets,
            History history,
            Path stateFolder) {
        this.builder = builder;
        this.sandbox = sandbox;
        this.secrets = secrets;
        this.remoteTargets = remoteTargets;
        this.history = history;
        slots = new RunSlots(stateFolder);
    }

    /**
     * Checks, builds and submits a run that starts clean, in place of any earlier run of the same name. The earlier run
     * goes on until the new one is built. Returns once Nimbus has the topology; its workers take some seconds more.
     * Interrupt the thread to cancel.
     */
    public SandboxRun run(Topology topology, Bindings bindings, Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        progress.accept(Progress.CHECKING);
        CheckedTopology checked = builder.approve(topology, bindings, WorkerLocation.HERE);
        return run(checked, Optional.empty(), Optional.empty(), progress);
    }

    /**
     * Runs a drawing that is being edited, in place of its {@code earlier} run, even if that had another name.
     *
     * @param debug whether to wait for a debugger. The port of the earlier run is kept, since the debugger is set up for it.
     */
    public SandboxRun rerun(
            Topology topology,
            Bindings bindings,
            Optional<SandboxRun> earlier,
            boolean debug,
            Optional<Continuation> continuation,
            Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        CheckedTopology checked = builder.approve(topology, bindings, WorkerLocation.HERE);
        Optional<SandboxRun> renamed =
                earlier.filter(run -> !run.drawing().topology().name().equals(topology.name()));
        if (renamed.isPresent() && sandbox.running().isPresent()) {
            progress.accept(new Progress("Stopping the earlier run", 0));
            stop(renamed.get());
        }
        Optional<DebugPort> port = earlier.flatMap(SandboxRun::debugPort).filter(any -> debug);
        return run(checked, debug && port.isEmpty() ? Optional.of(DebugPort.choose()) : port, continuation, progress);
    }

    /**
     * Runs a drawing that the builder has just approved for {@link WorkerLocation#HERE}.
     *
     * @param debugPort with one, the run has one worker, which starts once a debugger has attached there
     * @param continuation present to go on from the last run of this topology of this project
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The sandbox starts during the build; get() then has the outcome.
    public SandboxRun run(
            CheckedTopology checked,
            Optional<DebugPort> debugPort,
            Optional<Continuation> continuation,
            Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        OutputFileCheck.check(checked, card -> continuation.isPresent(), Optional.empty());
        checkTargets(checked);
        Map<String, String> credentials = secrets.credentials(ProjectSecrets.SANDBOX, checked.secrets());
        ReadinessCheck readiness = new ReadinessCheck(builder.code(), checked, credentials, true);
        readiness.ofServers(progress);
        boolean mayBeOpen = sandbox.running().isPresent();
        if (!mayBeOpen) {
            readiness.ofEmbeddedDatabases(progress);
        }
        String name = TopologyCompiler.stormName(checked.topology().name());
        SandboxState.Slot slot = slots.take(checked.bindings().project(), name, continuation.isPresent());
        sandbox.starting();
        OptionalInt port = debugPort.stream().mapToInt(DebugPort::number).findFirst();
        try (DrawingBuilder.Built built = builder.build(checked, WorkerLocation.HERE, credentials, port, progress)) {
            Handover handover = new Handover(
                    continuation.isPresent() ? lastRun(name, slot) : Optional.empty(),
                    true,
                    BuildState.of(built.submission()),
                    Optional.of(checked));
            StartMode start = continuation.isPresent() ? continuation.get().choose(handover) : StartMode.FRESH;
            handover.check(start);
            if (start.equals(StartMode.FLUSH)) {
                Flush.check(built.submission());
            }
            Submission submission = Handover.resuming(
                            AutoCredentials.IN_SANDBOX.addTo(built.submission()), handover.resumption(start))
                    .withConfig(Set.of(), slot.config());
            Predicate<String> carried = card -> handover.carries(card, start);
            if (continuation.isPresent()) {
                OutputFileCheck.check(checked, carried, Optional.empty());
            }
            Sandbox storm = sandboxFor(checked, progress);
            TargetCluster target = new TargetCluster(HistoryKey.SANDBOX, storm.cluster());
            Optional<TopologySummary> earlier = target.listed(name);
            if (earlier.isPresent()) {
                progress.accept(new Progress("Stopping the earlier run", 0.7));
                if (!start.isClean()) {
                    drain(target.cluster(), earlier.get());
                }
                kill(target, earlier.get(), Duration.ZERO);
            }
            // A killed worker lets go of its files a moment after Nimbus has freed the name.
            Duration wait = earlier.isPresent() ? LONGEST_STOP : Duration.ofSeconds(5);
            OutputFileCheck.check(checked, carried, Optional.of(new PollingDeadline(wait)));
            if (mayBeOpen) {
                readiness.ofEmbeddedDatabases(progress);
            }
            if (debugPort.isPresent()) {
                debugPort.get().awaitFree(new PollingDeadline(earlier.isPresent() ? LONGEST_STOP : Duration.ZERO));
            }
            TopologySummary submitted = target.cluster().submit(submission, Progress.uploads(progress));
            SandboxRun run = new SandboxRun(
                    target.cluster(), submitted, checked, storm.workerLogs().resolve(submitted.id()), debugPort);
            slots.hold(run, slot, submission);
            target.record(history, submitted, HistoryEvent.Kind.DEPLOYED);
            return run;
        } catch (IOException | ClusterException e) {
            throw WorkflowException.unlessCancelled(e);
        } finally {
            slots.closeUnlessHeld(name, slot);
        }
    }

    /** Kills a run, and returns once it is gone. */
    public OpenWindows stop(SandboxRun run) throws ClusterException, IOException, InterruptedException {
        Optional<TopologyReading> last = read(run);
        // A sandbox that has died took the run with it.
        if (isUp(run)) {
            // Drain first if a flush may follow. A flush replays nothing, so a record that had reached a window
            // but not yet the other sinks would never reach them.
            boolean mayBeFlushed = last.isPresent()
                    && OpenWindows.of(last.get(), run.workerLogs()).canBeFlushed();
            kill(run.target(), run.topology(), mayBeFlushed ? SHORT_DRAIN : Duration.ZERO);
        }
        run.target().record(history, run.topology(), HistoryEvent.Kind.KILLED);
        return release(run, last);
    }

    /** Records the end of a run without killing it, since the sandbox is about to close. */
    public OpenWindows leave(SandboxRun run, TopologyReading last) throws IOException {
        run.target().record(history, run.topology(), HistoryEvent.Kind.KILLED);
        return release(run, Optional.of(last));
    }

    /** Unlocks the state of a run that is gone, and returns the windows that were open at its {@code last} reading. */
    public OpenWindows release(SandboxRun run, Optional<TopologyReading> last) throws IOException {
        return slots.release(run, last) && last.isPresent()
                ? OpenWindows.of(last.get(), run.workerLogs())
                : OpenWindows.NONE;
    }

    /** Stops the spouts of a run, and waits briefly for the tuples under way. */
    public void drain(SandboxRun run) throws ClusterException, InterruptedException {
        drain(run.cluster(), run.topology());
    }

    /**
     * Closes the windows and fires the timers that the last run of a drawing left open, by a run that reads nothing.
     * Returns once their results are written, with that run gone.
     */
    public Flushed flush(CheckedTopology checked, Consumer<Progress> progress)
            throws WorkflowException, InterruptedException {
        Continuation flushing = handover -> {
            if (!handover.hasChoice()) {
                throw new WorkflowException("The last run of \"%s\" left no window open."
                        .formatted(checked.topology().name()));
            }
            return StartMode.FLUSH;
        };
        SandboxRun run = run(checked, Optional.empty(), Optional.of(flushing), progress);
        progress.accept(Flush.STEP);
        try {
            try {
                return new Flushed(run, Flush.await(run.target(), run.topology()));
            } finally {
                stop(run);
            }
        } catch (IOException | ClusterException e) {
            throw WorkflowException.unlessCancelled(e);
        }
    }

    /** The run that did a flush, as it was last seen. */
    public record Flushed(SandboxRun run, LiveTopology live) {}

    private Optional<EarlierRun> lastRun(String name, SandboxState.Slot slot) throws IOException, ClusterException {
        Optional<SandboxRun> running = slots.holder(name, slot);
        Optional<TopologyReading> now = running.isPresent() ? read(running.get()) : Optional.empty();
        return now.isPresent() ? now.map(EarlierRun::of) : slot.record().last();
    }

    private Sandbox sandboxFor(CheckedTopology checked, Consumer<Progress> progress)
            throws WorkflowException, IOException, InterruptedException {
        if (sandbox.running().isEmpty()) {
            progress.accept(new Progress("Starting the sandbox", 0.55));
        }
        Sandbox storm = sandbox.get();
        if (checked.components().values().stream().anyMatch(card -> card.type().needsDrpcServer())) {
            storm.startDrpc();
        }
        return storm;
    }

    private boolean isUp(SandboxRun run) {
        return sandbox.running()
                .filter(storm -> storm.cluster().equals(run.cluster()))
                .isPresent();
    }

    /** Empty once the run is gone. */
    private Optional<TopologyReading> read(SandboxRun run) throws ClusterException {
        try {
            return isUp(run) ? Optional.of(run.cluster().read(run.topology().id())) : Optional.empty();
        } catch (NoSuchTopologyException gone) {
            return Optional.empty();
        }
    }

    private static void drain(Cluster cluster, TopologySummary topology) throws ClusterException, InterruptedException {
        TopologyReading reading = cluster.read(topology.id());
        if (reading.ended() || reading.summary().status() != TopologyStatus.ACTIVE) {
            return;
        }
        cluster.deactivate(topology);
        PollingDeadline deadline = new PollingDeadline(LONGEST_DRAIN, QUIET);
        long before = -1;
        while (RunCompletion.acked(reading) != before && deadline.pause()) {
            before = RunCompletion.acked(reading);
            reading = cluster.read(topology.id());
        }
    }

    private static void kill(TargetCluster target, TopologySummary topology, Duration drain)
            throws ClusterException, InterruptedException {
        if (target.killUnlessGone(topology, drain)) {
            target.cluster().awaitNameFree(topology.name(), LONGEST_STOP);
        }
    }

    private void checkTargets(CheckedTopology checked) throws WorkflowException, InterruptedException {
        try {
            List<String> unallowed = remoteTargets.unallowed(checked);
            if (!unallowed.isEmpty()) {
                throw new WorkflowException.WritesElsewhere(checked.bindings().project(), unallowed);
            }
        } catch (IOException e) {
            throw WorkflowException.unlessCancelled(e);
        }
    }

    /** Unlocks the state of every run. Call it once the sandbox has ended. */
    public void releaseAll() {
        slots.releaseAll();
    }
}
