package dev.isobar.cluster.probe;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.TapReport;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Samples the tuples on one wire, for as long as it is read. The request is a log level with a time-out, so the workers
 * stop by themselves if Isobar goes away.
 */
public final class WireTap {
    /** Tuples can hold personal data, so a tap on a cluster does not stay on. */
    public static final Duration LONGEST_ON_A_CLUSTER = Duration.ofMinutes(2);

    /** Workers look for expired levels every 30 s on stock settings, so they stop within a minute. */
    static final Duration LEASE = Duration.ofSeconds(30);

    private static final Duration RENEWAL = Duration.ofSeconds(20);

    /** A worker that starts after a request misses it, so the request is repeated this often until all answer. */
    static final Duration RETRY = Duration.ofSeconds(4);

    private record Cursor(String launch, long number) {}

    private final Cluster cluster;
    private final String topologyId;
    private final String id;
    private final InstantSource clock;
    private final Map<WorkerSlot, Cursor> cursors = new HashMap<>();
    private Instant asked = Instant.MIN;
    private boolean allAnswer;

    public WireTap(Cluster cluster, String topologyId, StreamId from, String to, InstantSource clock) {
        this.cluster = cluster;
        this.topologyId = topologyId;
        this.clock = clock;
        this.id = ProbeNames.tapId(from.component(), from.stream(), to);
    }

    /** The tuples sampled since the last call, oldest first. Takes the workers that run the wire's bolt. */
    public synchronized List<TappedTuple> read(List<WorkerSlot> workers) throws ClusterException {
        if (!clock.instant().isBefore(asked.plus(allAnswer ? RENEWAL : RETRY))) {
            cluster.setLogLevel(topologyId, ProbeNames.tapLogger(id), Level.TRACE, LEASE);
            asked = clock.instant();
        }
        Map<WorkerSlot, TapReport> files =
                new ProbeFileReader(cluster.logs(), topologyId).read(workers, ProbeNames.tapFile(id), TapReport::parse);
        allAnswer = files.size() == workers.size();
        List<TappedTuple> tuples = new ArrayList<>();
        files.forEach((worker, file) -> {
            Cursor cursor = cursors.get(worker);
            long seen = cursor != null && cursor.launch().equals(file.launch()) ? cursor.number() : 0;
            for (TapReport.Sample entry : file.tuples()) {
                if (entry.number() > seen) {
                    tuples.add(new TappedTuple(
                            Instant.ofEpochMilli(entry.atMs()),
                            file.fields(),
                            entry.values().stream()
                                    .map(value -> new TappedTuple.Value(value.type(), value.text()))
                                    .toList(),
                            entry.cut(),
                            Optional.ofNullable(entry.origin()),
                            Stream.ofNullable(entry.trace())
                                    .mapToLong(Long::longValue)
                                    .findFirst()));
                    cursors.put(worker, new Cursor(file.launch(), entry.number()));
                }
            }
        });
        tuples.sort(Comparator.comparing(TappedTuple::at));
        return tuples;
    }

    /** Tells the workers to stop now, and to remove what they sampled. Leaves nothing in the log config. */
    public synchronized void stop() throws ClusterException {
        asked = Instant.MIN;
        cluster.clearLogLevel(topologyId, ProbeNames.tapLogger(id));
    }
}
