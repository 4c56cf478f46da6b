package dev.isobar.workflows;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.alert.Webhooks;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.failure.Patience;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.components.jsonlines.OwnedFile;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.connectors.DrpcRequestType;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Property;
import dev.isobar.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Runs drawings in the sandbox. Closing it ends the sandbox and all that runs there. */
public final class Runner implements AutoCloseable {
    private static final Duration LONGEST_STOP = Duration.ofSeconds(60);

    private final Builder builder = new Builder();
    private final SandboxOnDemand sandbox;
    private final ProjectSecrets secrets;
    private final RemoteTargets remoteTargets;
    private final Home home;
    private final History history;

    public Runner(Home home) {
        this(home, ProjectSecrets.ofThisUser());
    }

    public Runner(Home home, ProjectSecrets secrets) {
        this.secrets = secrets;
        this.remoteTargets = home.remoteTargets();
        this.home = home;
        this.history = new History(home.history());

        this.sandbox = new SandboxOnDemand(home.sandboxes());
    }

    public Builder builder() {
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

    /** Its counterpart for other clusters, with the same home and keychain. */
    public Submitter submitter(Map<String, String> environment) {
        return new Submitter(home, builder, Clusters.of(home, secrets.keychain(), environment), secrets);
    }

    public Previews previews() {
        return new Previews(builder, secrets);
    }

    public SandboxOnDemand sandbox() {
        return sandbox;
    }

    /**
     * Checks, builds and submits, in place of any earlier run of the same name. The earlier run goes on until the new
     * one is built. Returns once Nimbus has the topology; its workers take some seconds more. Interrupt the thread to
     * cancel.
     */
    public Run run(Topology topology, Bindings bindings, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        return run(topology, bindings, Optional.empty(), progress);
    }

    /** With a {@code debugPort}, the run has one worker, which starts once a debugger has attached there. */
    public Run run(Topology topology, Bindings bindings, Optional<DebugPort> debugPort, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        progress.accept(new Progress("Checking", 0));
        return run(builder.approve(topology, bindings, Workers.HERE), debugPort, progress);
    }

    /** The same, for a drawing that the builder has just approved for {@link Workers#HERE}. */
    @SuppressWarnings("FutureReturnValueIgnored") // The sandbox starts during the build; get() then has the outcome.
    public Run run(CheckedTopology checked, Optional<DebugPort> debugPort, Consumer<Progress> progress)
            throws RunException, InterruptedException {
        checkOutputs(checked, Optional.empty());
        checkTargets(checked);
        Map<String, String> credentials = secrets.credentials(ProjectSecrets.SANDBOX, checked);
        sandbox.starting();
        try (Builder.Built built = builder.build(
                checked,
                Workers.HERE,
                credentials,
                debugPort.stream().mapToInt(DebugPort::number).findFirst(),
                progress)) {
            if (sandbox.running().isEmpty()) {
                progress.accept(new Progress("Starting the sandbox", 0.55));
            }
            Sandbox storm = sandbox.get();
            if (checked.components().values().stream()
                    .anyMatch(card -> card.type().equals(DrpcRequestType.TYPE))) {
                storm.startDrpc();
            }
            Cluster cluster = storm.cluster();
            boolean replaced = false;
            for (TopologySummary earlier : cluster.topologies()) {
                if (earlier.name().equals(built.submission().name())) {
                    progress.accept(new Progress("Stopping the earlier run", 0.7));
                    kill(cluster, earlier);
                    replaced = true;
                }
            }
            // A killed worker lets go of its files a moment after Nimbus has freed the name.
            checkOutputs(checked, Optional.of(new Patience(replaced ? LONGEST_STOP : Duration.ofSeconds(5))));
            if (debugPort.isPresent()) {
                debugPort.get().awaitFree(new Patience(replaced ? LONGEST_STOP : Duration.ZERO));
            }
            TopologySummary submitted = cluster.submit(
                    built.submission(), (bytes, total) -> progress.accept(Progress.uploading(bytes, total)));
            return new Run(cluster, submitted, checked, storm.workerLogs().resolve(submitted.id()), debugPort);
        } catch (IOException | ClusterException e) {
            throw RunException.unlessCancelled(e);
        }
    }

    /** Kills a run, and returns once it is gone. */
    public void stop(Run run) throws ClusterException, InterruptedException {
        kill(run.cluster(), run.topology());
    }

    private static void kill(Cluster cluster, TopologySummary topology) throws ClusterException, InterruptedException {
        try {
            cluster.kill(topology, Duration.ZERO);
        } catch (NoSuchTopologyException alreadyGone) {
            return;
        }
        cluster.awaitNameFree(topology.name(), LONGEST_STOP);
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

    /** Refuses files that the sinks would refuse. With no patience, one that a run is still writing passes. */
    private static void checkOutputs(CheckedTopology checked, Optional<Patience> patience)
            throws RunException, InterruptedException {
        for (CheckedComponent card : checked.components().values()) {
            for (Map.Entry<Property, Path> output :
                    card.files(Property.Kind.OUTPUT_FILE).entrySet()) {
                try {
                    checkOutput(output.getValue(), patience);
                } catch (IOException e) {
                    throw new RunException.HasProblems(
                            List.of(Problem.error(card.at(output.getKey()), String.valueOf(e.getMessage()))));
                }
            }
        }
    }

    private static void checkOutput(Path file, Optional<Patience> patience) throws IOException, InterruptedException {
        while (true) {
            try {
                OwnedFile.checkReplaceable(file);
                return;
            } catch (OwnedFile.BusyException busy) {
                if (patience.isEmpty()) {
                    return;
                }
                if (!patience.get().pause()) {
                    throw busy;
                }
            }
        }
    }

    @Override
    public void close() {
        history.close();
        sandbox.close();
    }
}
