package dev.isobar.cluster.probe;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.StateIndex;
import dev.isobar.components.probe.protocol.StateQuery;
import dev.isobar.components.probe.protocol.StateReport;
import dev.isobar.components.probe.protocol.TraceReport;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Asks a topology's workers once for a trace or for a key's state. As with a {@link WireTap}, the request is a log level and the
 * answer a file beside each worker's log. The request is withdrawn afterwards, so the workers delete those files.
 *
 * @param patience how long to wait for answers. Whatever has come by then is returned
 */
public record WorkerQuestions(Cluster cluster, String topologyId, Duration patience) {
    /** Which stateful cards each worker runs. It changes nothing on the cluster. */
    public Map<WorkerSlot, StateIndex> stateIndexes(List<WorkerSlot> workers) throws ClusterException {
        return files().read(workers, ProbeNames.STATE_INDEX_FILE, StateIndex::parse);
    }

    /** Leaves out the workers that did not answer. */
    public Map<WorkerSlot, TraceReport> trace(List<WorkerSlot> workers, long id)
            throws ClusterException, InterruptedException {
        return ask(
                workers,
                ProbeNames.traceLogger(id),
                ProbeNames.traceFile(id),
                TraceReport::parse,
                answers -> answers.size() == workers.size());
    }

    /** The answers of the tasks in these workers. The query must have been made with their secrets. */
    public List<StateReport.Answer> state(Map<WorkerSlot, StateIndex> workers, StateQuery query)
            throws ClusterException, InterruptedException {
        return valid(
                workers,
                ask(List.copyOf(workers.keySet()), query.logger(), query.file(), StateReport::parse, reports -> {
                    List<StateReport.Answer> answers = valid(workers, reports);
                    return !answers.isEmpty()
                            && answers.size() >= answers.get(0).tasks();
                }));
    }

    /** A worker that has restarted since has another secret, so it would find nothing for any key. */
    private static List<StateReport.Answer> valid(
            Map<WorkerSlot, StateIndex> asked, Map<WorkerSlot, StateReport> reports) {
        return asked.entrySet().stream()
                .flatMap(worker -> Stream.ofNullable(reports.get(worker.getKey()))
                        .filter(report ->
                                report.launch().equals(worker.getValue().launch())))
                .flatMap(report -> report.answers().stream())
                .toList();
    }

    private <T> Map<WorkerSlot, T> ask(
            List<WorkerSlot> workers,
            String logger,
            String file,
            ProbeFileReader.Parser<T> parser,
            Predicate<Map<WorkerSlot, T>> complete)
            throws ClusterException, InterruptedException {
        PollingDeadline deadline = new PollingDeadline(patience);
        cluster.setLogLevel(topologyId, logger, Level.TRACE, WireTap.LEASE);
        long askedAt = System.nanoTime();
        try {
            Map<WorkerSlot, T> answers = Map.of();
            while (!complete.test(answers) && deadline.pause()) {
                if (System.nanoTime() - askedAt >= WireTap.RETRY.toNanos()) {
                    cluster.setLogLevel(topologyId, logger, Level.TRACE, WireTap.LEASE);
                    askedAt = System.nanoTime();
                }
                answers = files().read(workers, file, parser);
            }
            return answers;
        } finally {
            withdraw(logger);
        }
    }

    /** Also after a cancel, whose interrupt would otherwise end this request too. */
    private void withdraw(String logger) throws ClusterException {
        boolean cancelled = Thread.interrupted();
        try {
            cluster.clearLogLevel(topologyId, logger);
        } finally {
            if (cancelled) {
                Thread.currentThread().interrupt();
            }
        }
    }

    private ProbeFileReader files() throws ClusterException {
        return new ProbeFileReader(cluster.logs(), topologyId);
    }
}
