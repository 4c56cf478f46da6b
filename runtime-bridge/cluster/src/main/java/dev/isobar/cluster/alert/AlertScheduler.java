package dev.isobar.cluster.alert;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.live.Poller;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Polls a {@link ClusterWatch} for each cluster, and reloads the rules file. */
public final class AlertScheduler implements AutoCloseable {
    /**
     * What the last polls found.
     *
     * @param statuses one for each rule on a cluster that is watched
     * @param clusters each that has been polled
     * @param fault why the rules cannot be read. Those last read then stay in force
     */
    public record Statuses(List<RuleStatus> statuses, List<ClusterWatch.Result> clusters, Optional<String> fault) {
        public static final Statuses NONE = new Statuses(List.of(), List.of(), Optional.empty());
    }

    private record Polled(ClusterWatch watch, Poller<ClusterWatch.Result> poller) {
        /** The watch goes first, so that it does not take the poller's cancelled request for an outage. */
        void close() {
            watch.close();
            poller.close();
        }
    }

    private final Set<String> named;
    private final Function<String, ClusterWatch> watches;
    private final Duration interval;
    private final Consumer<Statuses> listener;
    private final Map<String, Polled> polled = new HashMap<>();
    private final Map<String, ClusterWatch.Result> results = new TreeMap<>();
    private final Poller<List<Rule>> filePoller;
    private Optional<List<Rule>> rules = Optional.empty();
    private Optional<String> fault = Optional.empty();
    private boolean closed;

    /**
     * @param named the clusters to watch; with none, those that have rules
     * @param listener called on the pollers' threads, one at a time
     */
    public AlertScheduler(
            RuleFile file,
            Set<String> named,
            Function<String, ClusterWatch> watches,
            Duration interval,
            Consumer<Statuses> listener) {
        this.named = Set.copyOf(named);
        this.watches = watches;
        this.interval = interval;
        this.listener = listener;
        filePoller = Poller.start(file::load, interval, this::applyRules);
    }

    /** Reads the file now. */
    public void refresh() {
        filePoller.resume();
    }

    @Override
    public synchronized void close() {
        closed = true;
        filePoller.close();
        polled.values().forEach(Polled::close);
    }

    private synchronized void applyRules(Poller.Update<List<Rule>> update) {
        if (closed) {
            return;
        }
        boolean changed = !rules.equals(update.value());
        rules = update.value();
        fault = update.failure().map(Throwable::getMessage);
        Set<String> wanted = named.isEmpty()
                ? rules.orElse(List.of()).stream()
                        .map(rule -> rule.scope().cluster())
                        .collect(Collectors.toSet())
                : named;
        for (String cluster : List.copyOf(polled.keySet())) {
            if (!wanted.contains(cluster)) {
                requireNonNull(polled.remove(cluster)).close();
                results.remove(cluster);
            }
        }
        if (changed) {
            polled.values().forEach(one -> one.poller().resume());
        }
        wanted.forEach(cluster -> polled.computeIfAbsent(cluster, this::start));
        publish();
    }

    private Polled start(String cluster) {
        ClusterWatch watch = watches.apply(cluster);
        return new Polled(
                watch,
                Poller.start(
                        () -> watch.poll(rulesOf(cluster)),
                        interval,
                        update -> update.value().ifPresent(this::take)));
    }

    private synchronized Optional<List<Rule>> rulesOf(String cluster) {
        return rules.map(all -> all.stream()
                .filter(rule -> rule.scope().cluster().equals(cluster))
                .toList());
    }

    private synchronized void take(ClusterWatch.Result result) {
        if (!closed && polled.containsKey(result.cluster())) {
            results.put(result.cluster(), result);
            publish();
        }
    }

    private void publish() {
        Map<Rule, RuleStatus> found = new HashMap<>();
        results.values().forEach(result -> result.statuses().forEach(status -> found.put(status.rule(), status)));
        List<RuleStatus> statuses = rules.orElse(List.of()).stream()
                .filter(rule -> polled.containsKey(rule.scope().cluster()))
                .map(rule -> found.getOrDefault(rule, new RuleStatus(rule, RuleStatus.State.UNKNOWN, "no numbers yet")))
                .toList();
        listener.accept(new Statuses(statuses, List.copyOf(results.values()), fault));
    }
}
