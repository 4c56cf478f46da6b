package dev.isobar.cluster.fleet;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;

/**
 * Watches every topology of one cluster: {@code Poller.start(new FleetWatch(cluster)::refresh, FleetWatch.INTERVAL,
 * listener)}. The rate of requests has a ceiling, so the topologies of a larger fleet are each read less often. For one
 * thread at a time. Its own threads end when they are idle, so there is nothing to close.
 */
public final class FleetWatch {
    /** How often to call {@link #refresh()}. More often adds only the request for the list. */
    public static final Duration INTERVAL = Duration.ofSeconds(2);

    /** The ceiling on requests a second to Storm UI or Nimbus. */
    public static final int STORM_REQUESTS = 25;
    /** The ceiling on requests a second for the probe's reports, to all log viewers together. */
    public static final int PROBE_REQUESTS = 25;

    private static final int THREADS = 4;
    /** A read that takes longer shows in a later refresh, so that one slow host does not hold up the rest. */
    private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

    private final Cluster cluster;
    private final Predicate<String> names;
    private final InstantSource clock;
    private final RequestBudget storm = new RequestBudget(STORM_REQUESTS);
    private final RequestBudget probe = new RequestBudget(PROBE_REQUESTS);
    private final ExecutorService readers = readers();
    private Map<String, WatchedRun> runs = Map.of();

    public FleetWatch(Cluster cluster) {
        this(cluster, name -> true, InstantSource.system());
    }

    /** Watches only the topologies whose names pass the test, which is made again at each refresh. */
    public FleetWatch(Cluster cluster, Predicate<String> names, InstantSource clock) {
        this.cluster = cluster;
        this.names = names;
        this.clock = clock;
    }

    /** Lists the topologies, and reads those whose turn it is. A failure is in the answer, and is never thrown. */
    public Fleet refresh() {
        try {
            follow(cluster.topologies());
        } catch (ClusterException failure) {
            return current().unseen(String.valueOf(failure.getMessage()));
        }
        await(due(clock.instant()));
        return current();
    }

    private Fleet current() {
        Instant now = clock.instant();
        return new Fleet(runs.values().stream().map(run -> run.current(now)).toList(), Optional.empty());
    }

    private void follow(List<TopologySummary> listed) {
        Map<String, WatchedRun> next = new HashMap<>();
        for (TopologySummary summary : listed) {
            if (names.test(summary.name())) {
                WatchedRun known = runs.get(summary.id());
                WatchedRun run = known == null ? new WatchedRun(cluster, summary, clock) : known;
                run.listed(summary);
                next.put(summary.id(), run);
            }
        }
        runs = next;
    }

    /** Those that have waited longest go first, while the budgets last. */
    private List<Runnable> due(Instant now) {
        List<Runnable> reads = new ArrayList<>();
        storm.spend(1);
        for (WatchedRun run : inOrderOf(Comparator.comparing(WatchedRun::stormAskedAt))) {
            if (run.isStormDue(now) && storm.hasAny(now) && probe.hasAny(now)) {
                storm.spend(run.stormRequests());
                probe.spend(run.probeRequests());
                reads.add(run.read(true, now));
            }
        }
        for (WatchedRun run : inOrderOf(Comparator.comparing(WatchedRun::askedAt))) {
            if (run.isProbeDue(now) && probe.hasAny(now)) {
                probe.spend(run.probeRequests());
                reads.add(run.read(false, now));
            }
        }
        return reads;
    }

    private List<WatchedRun> inOrderOf(Comparator<WatchedRun> order) {
        return runs.values().stream().sorted(order).toList();
    }

    private void await(List<Runnable> reads) {
        CountDownLatch done = new CountDownLatch(reads.size());
        reads.forEach(read -> readers.execute(() -> {
            read.run();
            done.countDown();
        }));
        try {
            boolean unused = done.await(LONGEST_WAIT.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private static ExecutorService readers() {
        ThreadPoolExecutor pool =
                new ThreadPoolExecutor(THREADS, THREADS, 10, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), work -> {
                    Thread thread = new Thread(work, "isobar-fleet");
                    thread.setDaemon(true);
                    return thread;
                });
        pool.allowCoreThreadTimeOut(true);
        return pool;
    }
}
