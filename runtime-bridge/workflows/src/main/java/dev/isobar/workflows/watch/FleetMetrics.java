package dev.isobar.workflows.watch;

import dev.isobar.cluster.alert.ClusterWatch;
import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.SinkVitals;
import dev.isobar.cluster.vitals.SplitLag;
import dev.isobar.cluster.vitals.StateVitals;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import dev.isobar.workflows.watch.Exposition.Labels;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/** The metrics of the watched clusters. A number that is unknown or stale has no sample. */
final class FleetMetrics {
    /** A poll that has not ended by then is waiting for a cluster that does not answer. */
    private static final Duration STALE = Duration.ofSeconds(20);

    private record Labelled<T>(Labels labels, T value) {}

    private final Exposition out;
    private final List<Labelled<Fleet>> clusters;
    private final List<Labelled<FleetTopology>> topologies;

    FleetMetrics(Exposition out, List<ClusterWatch.Result> results, Instant now) {
        this.out = out;
        clusters = results.stream()
                .map(result -> new Labelled<>(
                        Labels.NONE.and("cluster", result.cluster()),
                        Duration.between(result.at(), now).compareTo(STALE) < 0
                                ? result.fleet()
                                : result.fleet().unseen("The cluster is slow to answer.")))
                .toList();
        topologies = each(
                clusters,
                (labels, fleet) -> fleet.topologies().stream()
                        .map(topology -> new Labelled<>(labels.and("topology", topology.name()), topology)));
    }

    void write() {
        out.gauge("cluster_up", "1 while the cluster answers.");
        clusters.forEach(cluster ->
                out.flag(cluster.labels(), cluster.value().unreachable().isEmpty()));
        writeVerdicts();
        List<Labelled<LiveTopology>> current = within(
                topologies,
                topology -> topology.live().filter(any -> topology.verdict().cause() != Verdict.Cause.STALE));
        writeTopologies(current);
        writeComponents(current);
        writeVitals(within(current, LiveTopology::vitals));
    }

    private void writeVerdicts() {
        out.gauge("topology_state", "1 for the state of the topology's verdict, and 0 for the others.");
        for (Labelled<FleetTopology> topology : topologies) {
            for (Verdict.State state : Verdict.State.values()) {
                out.flag(
                        topology.labels().and("state", word(state)),
                        topology.value().verdict().state() == state);
            }
        }
        out.gauge("topology_verdict_info", "The verdict's cause, and the component that it lies in.");
        for (Labelled<FleetTopology> topology : topologies) {
            Verdict verdict = topology.value().verdict();
            out.sample(
                    topology.labels()
                            .and("state", word(verdict.state()))
                            .and("cause", word(verdict.cause()))
                            .and("component", verdict.component().orElse("")),
                    1);
        }
    }

    private void writeTopologies(List<Labelled<LiveTopology>> current) {
        List<Labelled<FleetTopology>> read = topologies.stream()
                .filter(topology -> topology.value().live().isPresent())
                .toList();
        gauge("topology_uptime_seconds", "The time since the submit.", read, topology ->
                (double) topology.summary().uptime().toSeconds());
        gauge(
                "topology_workers",
                "The workers that are assigned.",
                read,
                topology -> topology.summary().workers());
        optionalGauge(
                "topology_tuples_per_second",
                "What the spouts emit.",
                each(
                        read,
                        (labels, topology) -> Stream.of(new Labelled<>(marked(labels, topology.bundled()), topology))),
                FleetTopology::rate);
        gauge(
                "topology_recent_errors",
                "The errors that Storm keeps from the last 10 minutes.",
                read,
                topology -> topology.recentErrors().orElseThrow());
        gauge(
                "topology_report_age_seconds",
                "The age of the oldest worker's report, when it was read.",
                within(current, LiveTopology::age),
                age -> (double) age.toMillis() / 1000);
        out.counter("topology_worker_restarts_total", "The restarts of workers that were seen in this run.");
        current.forEach(live -> out.sample(live.labels(), live.value().restarts()));
    }

    private void writeComponents(List<Labelled<LiveTopology>> current) {
        List<Labelled<Rates>> rates = each(
                current,
                (labels, live) -> live.components().stream()
                        .map(component -> new Labelled<>(
                                marked(labels.and("component", component.id()), component.bundled()),
                                component.rates())));
        optionalGauge(
                "component_tuples_per_second", "What a spout emits, or a bolt executes.", rates, Rates::throughput);
        optionalGauge("component_failed_tuples_per_second", "The tuples that fail or time out.", rates, Rates::failed);
        optionalGauge(
                "component_latency_seconds",
                "The mean time to a tuple's completion in a spout, or of a bolt's work on it.",
                rates,
                one -> one.latencyMs().stream().map(ms -> ms / 1000).findFirst());
        optionalGauge(
                "component_load_ratio",
                "The share of its time that a bolt's busiest executor works.",
                rates,
                Rates::load);
    }

    /** Numbers of bundles get a series of their own, so that the change from records does not look like a fall. */
    private static Labels marked(Labels labels, boolean bundled) {
        return bundled ? labels.and("counting", "bundles") : labels;
    }

    private void writeVitals(List<Labelled<Vitals>> vitals) {
        List<Labelled<ComponentVitals>> components = each(
                vitals,
                (labels, all) -> all.components().entrySet().stream()
                        .map(entry -> new Labelled<>(labels.and("component", entry.getKey()), entry.getValue())));
        gauge("component_queued_tuples", "The tuples in the component's input queues.", components, one ->
                (double) one.queued());
        gauge(
                "source_lag_records",
                "How far a source is behind.",
                lag(components, SplitLag.Unit.RECORDS),
                Long::doubleValue);
        gauge(
                "source_lag_bytes",
                "How far a source of files is behind.",
                lag(components, SplitLag.Unit.BYTES),
                Long::doubleValue);

        List<Labelled<StateVitals>> states =
                within(components, one -> one.progress().state());
        gauge("state_keys", "The keys that a stateful step holds.", states, state -> (double) state.keys());
        gauge("state_size_bytes", "The size of a step's state.", states, state -> (double) state.bytes());
        gauge("state_open_windows", "The windows that have not closed.", states, state -> (double) state.openWindows());
        gauge(
                "state_watermark_timestamp_seconds",
                "The event time that a step has reached.",
                within(states, StateVitals::watermark),
                watermark -> (double) watermark.getEpochSecond());

        List<Labelled<SinkVitals>> sinks =
                within(components, one -> one.progress().sink());
        gauge("sink_waiting_rows", "The rows that a sink has not committed.", sinks, sink -> (double) sink.waiting());
        gauge(
                "sink_stalled_seconds",
                "How long rows have waited with no commit.",
                sinks,
                sink -> (double) sink.stalledFor().toMillis() / 1000);

        List<Labelled<WorkerVitals>> workers = each(
                vitals,
                (labels, all) -> all.workers().stream()
                        .map(worker -> new Labelled<>(
                                labels.and("worker", worker.worker().toString()), worker)));
        gauge("worker_heap_live_bytes", "The heap in use after the last collections.", workers, worker ->
                (double) worker.heapLive());
        gauge("worker_heap_max_bytes", "The limit of the heap.", workers, worker -> (double) worker.heapMax());
        gauge("worker_gc_ratio", "The share of its time that a worker collects garbage.", workers, WorkerVitals::gc);
    }

    /** Summed over the splits, since a series for each file that a source ever read would have no bound. */
    private static List<Labelled<Long>> lag(List<Labelled<ComponentVitals>> components, SplitLag.Unit unit) {
        return within(
                components,
                one -> one.progress().splits().stream()
                        .filter(split -> split.unit() == unit)
                        .map(SplitLag::lag)
                        .reduce(Long::sum));
    }

    private <T> void gauge(String name, String help, List<Labelled<T>> subjects, ToDoubleFunction<T> number) {
        optionalGauge(name, help, subjects, subject -> OptionalDouble.of(number.applyAsDouble(subject)));
    }

    private <T> void optionalGauge(
            String name, String help, List<Labelled<T>> subjects, Function<T, OptionalDouble> number) {
        out.gauge(name, help);
        subjects.forEach(
                subject -> number.apply(subject.value()).ifPresent(value -> out.sample(subject.labels(), value)));
    }

    private static <T, P> List<Labelled<P>> within(List<Labelled<T>> wholes, Function<T, Optional<P>> part) {
        return each(wholes, (labels, whole) -> part.apply(whole).stream().map(found -> new Labelled<>(labels, found)));
    }

    private static <T, P> List<Labelled<P>> each(
            List<Labelled<T>> wholes, BiFunction<Labels, T, Stream<Labelled<P>>> parts) {
        return wholes.stream()
                .flatMap(whole -> parts.apply(whole.labels(), whole.value()))
                .toList();
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
