package dev.isobar.workflows;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.failure.Causes;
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
import dev.isobar.model.catalog.connectors.DrpcRequestType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.workflows.state.BuildState;
import dev.isobar.workflows.state.EarlierRun;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.OpenWindows;
import dev.isobar.workflows.state.StartMode;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs drawings in the sandbox. Closing it ends the sandbox and all that runs there; their checkpoints stay. */
public final class SandboxRunner implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(SandboxRunner.class);
    private static final Duration LONGEST_STOP = Duration.ofSeconds(60);
    private static final Duration SHORT_DRAIN = Duration.ofSeconds(2);
    private static final Duration LONGEST_DRAIN = Duration.ofSeconds(10);

    /** Workers report every second, and a sink acks with its next checkpoint. */
    private static final Duration QUIET = Duration.ofMillis(2500);

    private final DrawingBuilder builder = new DrawingBuilder();
    private final SandboxOnDemand sandbox;
    private final SandboxState state;
    private final ProjectSecrets secrets;
    private final RemoteTargets remoteTargets;
    private final Home home;
    private final History history;

    /** By the topology's name in Storm. */
    private final Map<String, Holding> holdings = new ConcurrentHashMap<>();

    /** A run, and the folder of its checkpoints. */
    private record Holding(SandboxRun run, SandboxState.Slot slot) {}

    /** Chooses what a run that goes on from the last starts from. It is asked before anything is stopped. */
    public interface Continuation {
        /** Throws {@link InterruptedException} to cancel. */
        StartMode choose(Handover handover) throws RunException, InterruptedException;
    }

    public SandboxRunner(Home home) {
        this(home, ProjectSecrets.ofThisUser());
    }

    public SandboxRunner(Home home, ProjectSecrets secrets) {
        this.secrets = secrets;
        this.remoteTargets = home.remoteTargets();
        this.home = home;
        this.history = new History(home.history());
        this.sandbox = new SandboxOnDemand(home.sandboxes());
        this.state = new SandboxState(home.sandboxState());
    }

    public DrawingBuilder builder() {
        return builder;
    }

    public ProjectSecrets secrets() {
        return secrets;
    }

    public Home home() {
        return home;
    }

    public History history() {
        return history;
    }

    public Webhooks webhooks(Map<String, String> environment) {
        return new Webhooks(secrets.keychain(), environment);
    }

    public Connections connections() {
        return new Connections(builder.code(), secrets);
    }

    /** Where to allow what a {@link RunException.WritesElsewhere} asks, before running again. */
    public RemoteTargets remoteTargets() {
        return remoteTargets;
    }

    /** The user's other clusters, with the same home and keychain. */
    public Clusters clusters(Map<String, String> environment) {
        return Clusters.of(home, secrets.keychain(), environment);
    }

    public Workflows workflows(Clusters clusters) {
        return Workflows.of(home, builder, clusters, secrets, history);
    }

    public Previews previews() {
        return new Previews(builder, secrets);
    }

    public SandboxOnDemand sandbox() {
        return sandbox;
    }

    /**
     * Checks, builds and submits a run that starts clean, in place of any earlier run of the same name. The earlier run
     * goes on until the new one is built. Returns once Nimbus has the topology; its workers take some seconds more.
     * Interrupt the thread to cancel.
     */
    public SandboxRun run(Topology topology, Bindings bindings, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        return run(topology, bindings, Optional.empty(), progress);
    }

    /** With a {@code debugPort}, the run has one worker, which starts once a debugger has attached there. */
    public SandboxRun run(
            Topology topology, Bindings bindings, Optional<DebugPort> debugPort, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        progress.accept(new Progress("Checking", 0));
        return run(builder.approve(topology, bindings, WorkerLocation.HERE), debugPort, Optional.empty(), progress);
    }

    /**
     * The same, for a drawing that the builder has just approved for {@link WorkerLocation#HERE}.
     *
     * @param continuation present to go on from the last run of this topology of this project
     */
    @SuppressWarnings("FutureReturnValueIgnored") // The sandbox starts during the build; get() then has the outcome.
    public SandboxRun run(
            CheckedTopology checked,
            Optional<DebugPort> debugPort,
            Optional<Continuation> continuation,
            Consumer<Progress> progress)
            throws RunException, InterruptedException {
        OutputFileCheck.check(checked, card -> continuation.isPresent(), Optional.empty());
        checkTargets(checked);
        Map<String, String> credentials = secrets.credentials(ProjectSecrets.SANDBOX, checked.secrets());
        String name = TopologyCompiler.stormName(checked.topology().name());
        SandboxState.Slot slot = slotFor(checked.bindings().project(), name, continuation.isPresent());
        sandbox.starting();
        try (DrawingBuilder.Built built = builder.build(
                checked,
                WorkerLocation.HERE,
                credentials,
                debugPort.stream().mapToInt(DebugPort::number).findFirst(),
                progress)) {
            Handover handover = new Handover(
                    continuation.isPresent() ? lastRun(name, slot) : Optional.empty(),
                    true,
                    BuildState.of(built.submission()),
                    Optional.of(checked));
            StartMode start = continuation.isPresent() ? continuation.get().choose(handover) : StartMode.FRESH;
            RunException.checkStart(handover, start);
            if (start.equals(StartMode.FLUSH)) {
                Flush.check(built.submission());
            }
            Submission submission = Handover.resuming(built.submission(), handover.resumption(start))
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
            OutputFileCheck.check(
                    checked,
                    carried,
                    Optional.of(new PollingDeadline(earlier.isPresent() ? LONGEST_STOP : Duration.ofSeconds(5))));
            if (debugPort.isPresent()) {
                debugPort.get().awaitFree(new PollingDeadline(earlier.isPresent() ? LONGEST_STOP : Duration.ZERO));
            }
            TopologySummary submitted = target.cluster().submit(submission, Progress.uploads(progress));
            SandboxRun run = new SandboxRun(
                    target.cluster(), submitted, checked, storm.workerLogs().resolve(submitted.id()), debugPort);
            hold(run, slot);
            remember(slot, EarlierRun.submitted(submitted.id(), submission));
            target.mark(history, submitted, HistoryEvent.Kind.DEPLOYED);
            return run;
        } catch (IOException | ClusterException e) {
            throw RunException.unlessCancelled(e);
        } finally {
            if (holding(name, slot).isEmpty()) {
                slot.close();
            }
        }
    }

    /** Kills a run, and returns once it is gone. */
    public OpenWindows stop(SandboxRun run) throws ClusterException, IOException, InterruptedException {
        Optional<TopologyReading> last = read(run);
        // A sandbox that has died took the run with it.
        if (isUp(run)) {
            // A flush reads nothing, so it would not bring a record that had reached a window and not yet the other
            // sinks.
            boolean mayBeFlushed = last.isPresent()
                    && OpenWindows.of(last.get(), run.workerLogs()).canBeFlushed();
            kill(
                    new TargetCluster(HistoryKey.SANDBOX, run.cluster()),
                    run.topology(),
                    mayBeFlushed ? SHORT_DRAIN : Duration.ZERO);
        }
        markKilled(run);
        return release(run, last);
    }

    /** Notes the end of a run that is left to end with the sandbox. */
    public OpenWindows leave(SandboxRun run, TopologyReading last) throws IOException {
        markKilled(run);
        return release(run, Optional.of(last));
    }

    /** Lets go of the state of a run that is gone, and says what it left open by its {@code last} reading. */
    public OpenWindows release(SandboxRun run, Optional<TopologyReading> last) throws IOException {
        Holding holding = holdings.get(run.topology().name());
        if (holding == null
                || !holding.run().equals(run)
                || !holdings.remove(run.topology().name(), holding)) {
            return OpenWindows.NONE;
        }
        try (SandboxState.Slot slot = holding.slot()) {
            if (last.isEmpty()) {
                return OpenWindows.NONE;
            }
            remember(slot, EarlierRun.of(last.get()));
            return OpenWindows.of(last.get(), run.workerLogs());
        }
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
            throws RunException, InterruptedException {
        Continuation flushing = handover -> {
            if (!handover.hasChoice()) {
                throw new RunException(
                        "The last run of \"%s\" left no window open."
                                .formatted(checked.topology().name()),
                        null);
            }
            return StartMode.FLUSH;
        };
        SandboxRun run = run(checked, Optional.empty(), Optional.of(flushing), progress);
        progress.accept(Flush.STEP);
        try {
            try {
                return new Flushed(
                        run, Flush.await(new TargetCluster(HistoryKey.SANDBOX, run.cluster()), run.topology()));
            } finally {
                stop(run);
            }
        } catch (IOException | ClusterException e) {
            throw RunException.unlessCancelled(e);
        }
    }

    /** The run that did a flush, as it was last seen. */
    public record Flushed(SandboxRun run, LiveTopology live) {}

    private SandboxState.Slot slotFor(Path project, String name, boolean continuing)
            throws RunException, InterruptedException {
        try {
            Holding holding = holdings.get(name);
            if (holding != null && holding.slot().isOf(project, name)) {
                return holding.slot();
            }
            SandboxState.Slot slot = continuing ? state.takeLast(project, name) : state.takeAny(project, name);
            state.prune(Instant.now());
            return slot;
        } catch (IOException e) {
            throw RunException.unlessCancelled(new IOException(
                    "Cannot keep the run's state in %s: %s.".formatted(home.sandboxState(), Causes.describe(e)), e));
        }
    }

    private Optional<Holding> holding(String name, SandboxState.Slot slot) {
        return Optional.ofNullable(holdings.get(name))
                .filter(holding -> holding.slot().equals(slot));
    }

    /** Another project's run of this name has just been replaced. */
    private void hold(SandboxRun run, SandboxState.Slot slot) {
        Holding before = holdings.put(run.topology().name(), new Holding(run, slot));
        if (before != null && !before.slot().equals(slot)) {
            before.slot().close();
        }
    }

    private Optional<EarlierRun> lastRun(String name, SandboxState.Slot slot) throws IOException, ClusterException {
        Optional<Holding> running = holding(name, slot);
        Optional<TopologyReading> now = running.isPresent() ? read(running.get().run()) : Optional.empty();
        return now.isPresent() ? now.map(EarlierRun::of) : slot.record().last();
    }

    /** A cancel must not lose the record of a run that has got through. */
    private static void remember(SandboxState.Slot slot, EarlierRun run) {
        boolean interrupted = Thread.interrupted();
        try {
            slot.record().save(run, Optional.empty());
        } catch (IOException e) {
            LOG.warn("Cannot record {}", run.id(), e);
        } finally {
            if (interrupted) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private Sandbox sandboxFor(CheckedTopology checked, Consumer<Progress> progress)
            throws RunException, IOException, InterruptedException {
        if (sandbox.running().isEmpty()) {
            progress.accept(new Progress("Starting the sandbox", 0.55));
        }
        Sandbox storm = sandbox.get();
        if (checked.components().values().stream().anyMatch(card -> card.type().equals(DrpcRequestType.TYPE))) {
            storm.startDrpc();
        }
        return storm;
    }

    private boolean isUp(SandboxRun run) {
        return sandbox.running()
                .filter(storm -> storm.cluster().equals(run.cluster()))
                .isPresent();
    }

    /** Empty once it is gone. */
    private Optional<TopologyReading> read(SandboxRun run) throws ClusterException {
        try {
            return isUp(run) ? Optional.of(run.cluster().read(run.topology().id())) : Optional.empty();
        } catch (NoSuchTopologyException gone) {
            return Optional.empty();
        }
    }

    private void markKilled(SandboxRun run) {
        new TargetCluster(HistoryKey.SANDBOX, run.cluster()).mark(history, run.topology(), HistoryEvent.Kind.KILLED);
    }

    private static void drain(Cluster cluster, TopologySummary topology) throws ClusterException, InterruptedException {
        TopologyReading reading = cluster.read(topology.id());
        if (reading.ended() || reading.summary().status() != TopologyStatus.ACTIVE) {
            return;
        }
        cluster.deactivate(topology);
        PollingDeadline deadline = new PollingDeadline(LONGEST_DRAIN, QUIET);
        long before = -1;
        while (acked(reading) != before && deadline.pause()) {
            before = acked(reading);
            reading = cluster.read(topology.id());
        }
    }

    private static long acked(TopologyReading reading) {
        return reading.components().stream()
                .mapToLong(component -> component.counts().acked().orElse(0))
                .sum();
    }

    private static void kill(TargetCluster target, TopologySummary topology, Duration drain)
            throws ClusterException, InterruptedException {
        if (target.killUnlessGone(topology, drain)) {
            target.cluster().awaitNameFree(topology.name(), LONGEST_STOP);
        }
    }

    private void checkTargets(CheckedTopology checked) throws RunException, InterruptedException {
        try {
            List<String> unallowed = remoteTargets.unallowed(checked);
            if (!unallowed.isEmpty()) {
                throw new RunException.WritesElsewhere(checked.bindings().project(), unallowed);
            }
        } catch (IOException e) {
            throw RunException.unlessCancelled(e);
        }
    }

    @Override
    public void close() {
        history.close();
        sandbox.close();
        holdings.values().forEach(holding -> holding.slot().close());
    }
}
