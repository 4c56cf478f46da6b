package dev.isobar.cluster.probe;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.logs.Level;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.components.probe.protocol.TapReport;
import dev.isobar.components.probe.protocol.TapSearch;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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

    /** How many tuples are remembered, so that a search does not give one of them again. */
    public static final int MOST_REMEMBERED = 10_000;

    /** Which tuples a filter is applied to. */
    public enum Coverage {
        /** Only the samples, since the filter gives no field's whole value. */
        SAMPLES,
        /** Only the samples, since the topology's jar is from before taps could search. */
        SAMPLES_OF_AN_OLD_JAR,
        /** Not all workers have begun to search. */
        ASKED,
        /** The traced tuples that the workers still had, and every tuple since. */
        EVERY_TUPLE
    }

    private record Cursor(String launch, long number) {}

    /** What a search is made of. A worker that restarts has another secret. */
    private record Sought(SortedMap<Integer, String> values, Set<String> secrets) {
        static final Sought NOTHING = new Sought(new TreeMap<>(), Set.of());
    }

    /** Tells a traced tuple from others. */
    private record Identity(OptionalLong trace, List<TappedTuple.Value> values) {}

    private final Cluster cluster;
    private final String topologyId;
    private final String id;
    private final InstantSource clock;
    private final Map<WorkerSlot, Cursor> cursors = new HashMap<>();
    private Instant asked = Instant.MIN;
    private boolean allAnswer;
    private final Set<Identity> given = new LinkedHashSet<>();
    private Sought sought = Sought.NOTHING;
    private Optional<TapSearch> search = Optional.empty();
    private volatile Coverage coverage = Coverage.SAMPLES;

    public WireTap(Cluster cluster, String topologyId, StreamId from, String to, InstantSource clock) {
        this.cluster = cluster;
        this.topologyId = topologyId;
        this.clock = clock;
        this.id = ProbeNames.tapId(from.component(), from.stream(), to);
    }

    /** The tuples sampled since the last call, oldest first. Takes the workers that run the wire's bolt. */
    public List<TappedTuple> read(List<WorkerSlot> workers) throws ClusterException {
        return read(workers, TupleFilter.NONE);
    }

    /** Also has the workers search for the filter's whole values, and gives what they find along with the samples. */
    public synchronized List<TappedTuple> read(List<WorkerSlot> workers, TupleFilter filter) throws ClusterException {
        if (!clock.instant().isBefore(asked.plus(allAnswer ? RENEWAL : RETRY))) {
            cluster.setLogLevel(topologyId, ProbeNames.tapLogger(id), Level.TRACE, LEASE);
            askForSearch();
            asked = clock.instant();
        }
        Map<WorkerSlot, TapReport> files =
                new ProbeFileReader(cluster.logs(), topologyId).read(workers, ProbeNames.tapFile(id), TapReport::parse);
        seek(filter, files.values());
        allAnswer = files.size() == workers.size() && files.values().stream().allMatch(this::hasSearch);
        coverage = sought.values().isEmpty()
                ? Coverage.SAMPLES
                : search.isEmpty() ? Coverage.SAMPLES_OF_AN_OLD_JAR : allAnswer ? Coverage.EVERY_TUPLE : Coverage.ASKED;
        List<TappedTuple> tuples = new ArrayList<>();
        files.forEach((worker, file) -> tuples.addAll(unread(worker, file)));
        tuples.sort(Comparator.comparing(TappedTuple::at));
        return tuples;
    }

    /** As of the last read. It does not wait for one that is under way. */
    public Coverage coverage() {
        return coverage;
    }

    /** Tells the workers to stop now, and to remove what they sampled. Leaves nothing in the log config. */
    public synchronized void stop() throws ClusterException {
        asked = Instant.MIN;
        cluster.clearLogLevel(topologyId, ProbeNames.tapLogger(id));
        withdrawSearch();
    }

    private void seek(TupleFilter filter, Collection<TapReport> files) throws ClusterException {
        SortedMap<Integer, String> values = filter.wholeValues(
                files.stream().map(TapReport::fields).findFirst().orElse(List.of()));
        Sought now = values.isEmpty()
                ? Sought.NOTHING
                : new Sought(
                        values,
                        files.stream()
                                .flatMap(file -> Stream.ofNullable(file.secret()))
                                .collect(Collectors.toSet()));
        if (!now.equals(sought)) {
            withdrawSearch();
            sought = now;
            if (!now.secrets().isEmpty()) {
                search = Optional.of(
                        TapSearch.of(id, List.copyOf(values.keySet()), List.copyOf(values.values()), now.secrets()));
                askForSearch();
            }
        }
    }

    private void askForSearch() throws ClusterException {
        if (search.isPresent()) {
            cluster.setLogLevel(topologyId, search.get().logger(), Level.TRACE, LEASE);
        }
    }

    private void withdrawSearch() throws ClusterException {
        if (search.isPresent()) {
            cluster.clearLogLevel(topologyId, search.get().logger());
        }
        search = Optional.empty();
        sought = Sought.NOTHING;
    }

    private boolean hasSearch(TapReport file) {
        return search.isEmpty() || orNone(file.searches()).contains(search.get().id());
    }

    /** A tuple that is found among the traces may have been sampled or found before. */
    private List<TappedTuple> unread(WorkerSlot worker, TapReport file) {
        Cursor cursor = cursors.get(worker);
        long seen = cursor != null && cursor.launch().equals(file.launch()) ? cursor.number() : 0;
        List<TappedTuple> tuples = new ArrayList<>(after(seen, file.tuples(), file));
        tuples.forEach(tuple -> given.add(identityOf(tuple)));
        List<TappedTuple> found = after(seen, orNone(file.matches()), file).stream()
                .filter(tuple -> tuple.trace().isEmpty() || !given.contains(identityOf(tuple)))
                .toList();
        found.forEach(tuple -> given.add(identityOf(tuple)));
        tuples.addAll(found);
        while (given.size() > MOST_REMEMBERED) {
            given.remove(given.iterator().next());
        }
        long last = Stream.concat(file.tuples().stream(), orNone(file.matches()).stream())
                .mapToLong(TapReport.Sample::number)
                .reduce(seen, Math::max);
        cursors.put(worker, new Cursor(file.launch(), last));
        return tuples;
    }

    private static List<TappedTuple> after(long seen, List<TapReport.Sample> samples, TapReport file) {
        return samples.stream()
                .filter(entry -> entry.number() > seen)
                .map(entry -> new TappedTuple(
                        Instant.ofEpochMilli(entry.atMs()),
                        file.fields(),
                        entry.values().stream()
                                .map(value -> new TappedTuple.Value(value.type(), value.text()))
                                .toList(),
                        entry.cut(),
                        Optional.ofNullable(entry.origin()),
                        Stream.ofNullable(entry.trace())
                                .mapToLong(Long::longValue)
                                .findFirst()))
                .toList();
    }

    private static Identity identityOf(TappedTuple tuple) {
        return new Identity(tuple.trace(), tuple.values());
    }

    private static <T> List<T> orNone(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }
}
