package dev.isobar.workflows.deploy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.NoSuchTopologyException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.redeploy.Redeploy;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.engine.deployment.Resumption.Mode;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.interaction.Confirmation;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.state.EarlierRun;
import dev.isobar.workflows.state.Handover;
import dev.isobar.workflows.state.OpenWindows;
import dev.isobar.workflows.state.StateConsequences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a topology off a cluster, and if asked writes the results of its open windows. Every method blocks. */
public record Kill(Home home, Credentials credentials, History history) {
    /** What a flush does, for the confirmation. */
    public static final String FLUSHING =
            "Its open windows close early and its timers fire, and their results are written. That ends its state: the next run must start from nothing.";

    private static final Logger LOG = LoggerFactory.getLogger(Kill.class);

    /** What a kill does to the topology's state, for the confirmation. */
    public static String consequence(TopologyReading reading) {
        return (new StateConsequences(reading.config()).ofKill() + " "
                        + OpenWindows.of(reading).sentence())
                .strip();
    }

    /**
     * Returns once the cluster has accepted the kill.
     *
     * @return the windows that the kill leaves open; nothing if the user declines
     */
    public Optional<OpenWindows> kill(
            TargetCluster target, TopologySummary topology, Duration drain, Confirmation confirmation)
            throws ClusterException, IOException, InterruptedException {
        target.cluster().checkWritable();
        TopologyReading reading = target.cluster().read(topology.id());
        if (!confirmation.to("Kill " + target.describe(topology.name()) + "? " + consequence(reading))) {
            return Optional.empty();
        }
        OpenWindows open = OpenWindows.of(reading);
        if (target.hasProfile() && open.canBeFlushed()) {
            try {
                storeBuild(target, topology);
            } catch (WorkflowException | ClusterException | IOException e) {
                // Only a later flush needs the build, and a kill must go through.
                LOG.warn("Cannot keep the build of {}", topology.id(), e);
            }
        }
        stop(target, reading, drain);
        return Optional.of(open);
    }

    /**
     * Kills the topology if it is still running, and runs the same build once more to close its windows and fire its
     * timers. Returns once their results are written and nothing runs.
     *
     * @return false if the user declines
     */
    public boolean flush(
            TargetCluster target,
            String nameOrId,
            Optional<Duration> drain,
            Confirmation confirmation,
            Consumer<Progress> progress)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        Cluster cluster = target.cluster();
        cluster.checkWritable();
        Deployer deployer = cluster.deployer();
        Optional<TopologySummary> running = target.find(nameOrId);
        String name = running.map(TopologySummary::name).orElse(nameOrId);
        RunRecord record = new RunRecord(home.submits(target.key(), name));
        Optional<TopologyReading> reading =
                running.isPresent() ? Optional.of(cluster.read(running.get().id())) : Optional.empty();
        EarlierRun last = reading.isPresent()
                ? EarlierRun.of(reading.get())
                : record.last().orElseThrow(() -> new NoSuchTopologyException(nameOrId, cluster.address()));
        if (last.ended()) {
            if (running.isEmpty()) {
                throw new WorkflowException(last.id() + " had read all its input, so it left no window open.");
            }
            return kill(target, running.get(), drain.orElse(Duration.ZERO), confirmation)
                    .isPresent();
        }
        StoredBuild stored = running.isPresent()
                ? storeBuild(target, running.get())
                : record.build(last.id(), name)
                        .orElseThrow(() -> new WorkflowException(
                                "Isobar does not have the build of %s. Submit it again, and then flush it."
                                        .formatted(last.id())));
        Flush.check(stored.submission());
        Submission submission = credentials.restore(target.key(), stored);
        deployer.check(submission);
        if (!confirmation.to(
                (running.isPresent() ? "Flush and kill " : "Flush ") + target.describe(name) + "? " + FLUSHING)) {
            return false;
        }
        if (reading.isPresent()) {
            Duration wait = drain.orElse(reading.get().config().messageTimeout());
            progress.accept(Progress.of(Redeploy.Step.DRAINING));
            stop(target, reading.get(), wait);
            cluster.awaitNameFree(
                    name, wait.plus(reading.get().config().messageTimeout()).plus(Redeploy.TIME_TO_GO));
        }
        Submission flush = Handover.resuming(submission, new Resumption(Mode.FLUSH, Set.of(), "", last.acked()));
        TopologySummary flushing = cluster.submit(flush, Progress.uploads(progress));
        new RunStarter(target, record, credentials, history).started(flushing, flush, Optional.empty());
        progress.accept(Flush.STEP);
        Flush.await(target, flushing);
        target.record(history, flushing, HistoryEvent.Kind.KILLED);
        cluster.awaitNameFree(name, Redeploy.TIME_TO_GO);
        return true;
    }

    private void stop(TargetCluster target, TopologyReading reading, Duration drain) throws ClusterException {
        TopologySummary topology = reading.summary();
        target.cluster().kill(topology, drain);
        target.record(history, topology, HistoryEvent.Kind.KILLED);
        if (target.hasProfile()) {
            try {
                RunRecord record = new RunRecord(home.submits(target.key(), topology.name()));
                EarlierRun run = EarlierRun.of(reading);
                if (run.leftState() || record.last().isPresent()) {
                    record.update(run);
                }
            } catch (IOException e) {
                // The workers of the next submit still check what they find in the store.
                LOG.warn("Cannot record the end of {}", topology.id(), e);
            }
        }
    }

    private StoredBuild storeBuild(TargetCluster target, TopologySummary topology)
            throws WorkflowException, ClusterException, IOException, InterruptedException {
        RunRecord record = new RunRecord(home.submits(target.key(), topology.name()));
        Optional<StoredBuild> stored = record.build(topology.id(), topology.name());
        if (stored.isPresent() && stored.get().lacking().isEmpty()) {
            return stored.get();
        }
        Path jar = Files.createTempFile("isobar-running", ".jar");
        try {
            Submission running = target.cluster().deployer().retrieve(topology, jar);
            return credentials.complete(
                    target.key(), record.storeBuild(topology.id(), StoredBuild.retrieved(running)), running);
        } finally {
            Files.delete(jar);
        }
    }
}
