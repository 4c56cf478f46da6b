package dev.isobar.workflows.control;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.WorkerRequest;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.logs.LogFile;
import dev.isobar.cluster.logs.Logs;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.Confirmation;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** What can be done to one worker, through its supervisor. Every method blocks. */
public record WorkerControl(History history) {
    public static final String RESTARTING =
            "Its process is killed at once, and its supervisor starts another. Tuples in flight there time out and are replayed.";

    /** A supervisor looks for requests every 10 s, and for a dead worker every 3 s. */
    private static final Duration TIME_TO_ACT = Duration.ofSeconds(90);

    private static final Duration INTERVAL = Duration.ofSeconds(1);

    /** The worker at {@code host:port} or on that port; with no name, the only one. */
    public static WorkerSlot find(Cluster cluster, TopologySummary topology, Optional<String> name)
            throws ClusterException {
        List<WorkerSlot> all = cluster.read(topology.id()).workers().stream()
                .map(WorkerReading::worker)
                .toList();
        List<WorkerSlot> named = all.stream()
                .filter(worker -> name.map(
                                given -> given.equals(worker.toString()) || given.equals(String.valueOf(worker.port())))
                        .orElse(true))
                .toList();
        if (named.size() != 1) {
            throw new ClusterException(
                    all.isEmpty()
                            ? "\"%s\" has no worker.".formatted(topology.name())
                            : "Name one of the workers of \"%s\": %s."
                                    .formatted(
                                            topology.name(),
                                            all.stream()
                                                    .map(WorkerSlot::toString)
                                                    .collect(Collectors.joining(", "))));
        }
        return named.get(0);
    }

    /** Returns the file that has the dump, once it is written. */
    public LogFile dumpThreads(TargetCluster target, TopologySummary topology, WorkerSlot worker)
            throws ClusterException, InterruptedException {
        target.cluster().checkWritable();
        Logs logs = target.cluster().logs();
        List<LogFile> earlier = logs.threadDumps(topology.id(), worker);
        target.cluster().request(topology, worker, WorkerRequest.THREAD_DUMP);
        PollingDeadline deadline = new PollingDeadline(TIME_TO_ACT, INTERVAL);
        long lastSize = 0;
        while (deadline.pause()) {
            Optional<LogFile> dump = logs.threadDumps(topology.id(), worker).stream()
                    .filter(file -> !earlier.contains(file))
                    .findFirst();
            // Storm's script sends jstack's output straight to the file, which is there before it is whole.
            long size = dump.isPresent() ? logs.tail(dump.get(), 1).size() : 0;
            if (size > 0 && size == lastSize) {
                return dump.orElseThrow();
            }
            lastSize = size;
        }
        throw notDone("wrote no thread dump of", worker);
    }

    /** Returns once the supervisor has launched the next process, or with false if the user declines. */
    public boolean restart(TargetCluster target, TopologySummary topology, WorkerSlot worker, Confirmation confirmation)
            throws ClusterException, IOException, InterruptedException {
        target.cluster().checkWritable();
        if (!confirmation.to(
                "Restart the worker %s of %s? %s".formatted(worker, target.describe(topology.name()), RESTARTING))) {
            return false;
        }
        Logs logs = target.cluster().logs();
        Optional<String> before = launchIfReadable(logs, topology, worker);
        target.cluster().request(topology, worker, WorkerRequest.RESTART);
        history.mark(
                target.historyKey(topology.name()),
                new HistoryEvent(Instant.now(), HistoryEvent.Kind.RESTARTED, topology.id(), worker.toString(), true));
        if (before.isEmpty()) {
            throw new ClusterException(
                    "The supervisor was asked to restart %s. Its log viewer does not answer, so Isobar cannot tell whether it did."
                            .formatted(worker));
        }
        PollingDeadline deadline = new PollingDeadline(TIME_TO_ACT, INTERVAL);
        while (deadline.pause()) {
            if (!launchIfReadable(logs, topology, worker).or(() -> before).equals(before)) {
                return true;
            }
        }
        throw notDone("did not restart", worker);
    }

    /** A restart must be possible on the bad day when the log viewer is down too. */
    private static Optional<String> launchIfReadable(Logs logs, TopologySummary topology, WorkerSlot worker) {
        try {
            return logs.launchId(topology.id(), worker);
        } catch (ClusterException unreadable) {
            return Optional.empty();
        }
    }

    private static ClusterException notDone(String what, WorkerSlot worker) {
        return new ClusterException(
                "The supervisor %s %s in %d s, and may still. It acts only on a running worker, through the script that worker.profiler.command names. Its log may say more."
                        .formatted(what, worker, TIME_TO_ACT.toSeconds()));
    }
}
