package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.Percentiles;
import dev.isobar.components.probe.protocol.Rejection;
import dev.isobar.model.schema.Durations;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * One topology as {@code run} and {@code status} print it. The fields are the JSON; an unknown value is null.
 *
 * @param estimated whether the counts are multiplied up from a sample
 * @param probe whether the numbers are the probe's, and not Storm's own
 */
record TopologyReport(
        String name,
        String id,
        String status,
        String health,
        VerdictReport verdict,
        long uptimeSeconds,
        @Nullable Double ageSeconds,
        boolean estimated,
        boolean probe,
        boolean tracksAcks,
        List<ComponentReport> components,
        List<WireReport> wires) {

    /**
     * @param chain the steps that are fused into one bolt with it, itself included; else empty
     * @param countedByChain whether its numbers, except the rejected count, are those of that whole chain
     * @param bundled whether its numbers, except the rejected count, are of tuples and not of records
     */
    record ComponentReport(
            String id,
            String kind,
            int executors,
            int tasks,
            @Nullable Long emitted,
            @Nullable Long transferred,
            @Nullable Long executed,
            @Nullable Long acked,
            @Nullable Long failed,
            @Nullable Long rejected,
            @Nullable Double rate,
            @Nullable Double latencyMs,
            @Nullable Double load,
            @Nullable Double backPressured,
            @Nullable Long queued,
            @Nullable Double p50Ms,
            @Nullable Double p99Ms,
            List<ErrorReport> errors,
            List<String> chain,
            boolean countedByChain,
            boolean bundled) {
        private String mark() {
            return bundled ? " tuples" : "";
        }
    }

    record ErrorReport(String time, String message, String stackTrace) {}

    record WireReport(
            String from,
            String stream,
            String to,
            String grouping,
            @Nullable Long count,
            @Nullable Double rate,
            boolean bundled) {}

    static TopologyReport of(LiveTopology live) {
        TopologySummary summary = live.reading().summary();
        TopologyConfig config = live.reading().config();
        Chains chains = Chains.of(config);
        Set<String> countedByChain = live.countedByChain();
        return new TopologyReport(
                summary.name(),
                summary.id(),
                summary.status().name(),
                word(live.verdict().cause().healthName()),
                VerdictReport.of(live.verdict()),
                summary.uptime().toSeconds(),
                live.age().map(age -> (double) age.toMillis() / 1e3).orElse(null),
                config.estimated(),
                live.vitals().isPresent(),
                config.tracksAcks(),
                inFlowOrder(live).stream()
                        .map(component -> component(
                                component,
                                live.vitals().flatMap(all -> all.component(component.id())),
                                chains.chain(component.id()),
                                countedByChain.contains(component.id())))
                        .toList(),
                live.wires().stream()
                        .map(flow -> new WireReport(
                                flow.wire().from().component(),
                                flow.wire().from().stream(),
                                flow.wire().to(),
                                flow.wire().grouping().label(),
                                boxed(flow.count()),
                                boxed(flow.rate()),
                                flow.bundled()))
                        .toList());
    }

    private static ComponentReport component(
            LiveComponent live, Optional<ComponentVitals> vitals, List<String> chain, boolean countedByChain) {
        ComponentReading reading = live.reading();
        Counts counts = reading.counts();
        return new ComponentReport(
                reading.id(),
                word(reading.kind()),
                reading.executors(),
                reading.tasks(),
                boxed(counts.emitted()),
                boxed(counts.transferred()),
                boxed(counts.executed()),
                boxed(counts.acked()),
                boxed(counts.failed()),
                boxed(reading.rejected()),
                boxed(live.rates().throughput()),
                boxed(reading.latencyMs()),
                boxed(live.rates().load()),
                vitals.map(ComponentVitals::backPressured).orElse(null),
                vitals.map(ComponentVitals::queued).orElse(null),
                vitals.flatMap(ComponentVitals::latency).map(Percentiles::p50Ms).orElse(null),
                vitals.flatMap(ComponentVitals::latency).map(Percentiles::p99Ms).orElse(null),
                reading.errors().stream()
                        .map(error -> new ErrorReport(error.time().toString(), headline(error), error.stackTrace()))
                        .toList(),
                chain,
                countedByChain,
                live.bundled());
    }

    /** Spouts first, then each bolt after one that feeds it. */
    static List<LiveComponent> inFlowOrder(LiveTopology live) {
        Map<String, List<LiveWire>> outputs = live.wires().stream()
                .collect(Collectors.groupingBy(flow -> flow.wire().from().component()));
        Map<String, Integer> ranks = new HashMap<>();
        Deque<String> next = live.components().stream()
                .filter(component -> component.reading().kind() == ComponentKind.SPOUT)
                .map(LiveComponent::id)
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!next.isEmpty()) {
            String id = next.remove();
            if (ranks.putIfAbsent(id, ranks.size()) == null) {
                outputs.getOrDefault(id, List.of())
                        .forEach(flow -> next.add(flow.wire().to()));
            }
        }
        return live.components().stream()
                .sorted(Comparator.comparing(component -> ranks.getOrDefault(component.id(), Integer.MAX_VALUE)))
                .toList();
    }

    static String headline(ReportedError error) {
        return error.rejection().map(Rejection::reason).orElseGet(error::headline);
    }

    static String word(Enum<?> constant) {
        return word(constant.name());
    }

    private static String word(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    String table() {
        ConsoleTable table = new ConsoleTable(
                2,
                "COMPONENT",
                "KIND",
                "EXECUTORS",
                "TASKS",
                "EMITTED",
                "ACKED",
                "FAILED",
                "REJECTED",
                "PER SECOND",
                "LATENCY MS");
        for (ComponentReport row : components) {
            table.add(
                    row.id,
                    row.chain.isEmpty() ? row.kind : row.countedByChain ? "fused*" : "fused",
                    String.valueOf(row.executors),
                    String.valueOf(row.tasks),
                    count(row.emitted) + row.mark(),
                    tracksAcks ? count(row.acked) + row.mark() : "not tracked",
                    tracksAcks ? count(row.failed) + row.mark() : "not tracked",
                    count(row.rejected),
                    number("%,.0f", row.rate) + (row.rate == null ? "" : row.mark()),
                    number("%,.3f", row.latencyMs));
        }
        return "%s: %s, up %s, %s\n%s%s%s"
                .formatted(
                        name,
                        status,
                        Durations.spell(Duration.ofSeconds(uptimeSeconds)),
                        ageSeconds == null
                                ? "no report yet"
                                : number("numbers up to %.0fs old", Math.max(1, ageSeconds))
                                        + (probe ? "" : ", from Storm's reports")
                                        + (estimated ? ", ~ estimated from a sample" : ""),
                        table,
                        components.stream().anyMatch(ComponentReport::countedByChain)
                                ? "\n* Without the probe, a fused step shows the figures of its whole chain, but for the rejected."
                                : "",
                        components.stream().anyMatch(ComponentReport::bundled)
                                ? "\nTuples are not records: Storm counts a bundle of records as one. Only the probe counts the records."
                                : "");
    }

    /** Each component's latest error, one to a line. */
    String lastErrors() {
        return components.stream()
                .flatMap(row ->
                        row.errors.stream().limit(1).map(error -> row.id + " at " + error.time + ": " + error.message))
                .collect(joining("\n"));
    }

    private String count(@Nullable Long count) {
        return number(estimated ? "~%,d" : "%,d", count);
    }

    static String number(String format, @Nullable Number value) {
        return value == null ? "-" : String.format(Locale.ROOT, format, value);
    }

    private static @Nullable Long boxed(OptionalLong value) {
        return value.isPresent() ? value.getAsLong() : null;
    }

    static @Nullable Double boxed(OptionalDouble value) {
        return value.isPresent() ? value.getAsDouble() : null;
    }
}
