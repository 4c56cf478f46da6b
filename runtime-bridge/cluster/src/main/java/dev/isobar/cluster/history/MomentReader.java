package dev.isobar.cluster.history;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.vitals.ComponentVitals;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.cluster.vitals.HotKey;
import dev.isobar.cluster.vitals.Percentiles;
import dev.isobar.cluster.vitals.Vitals;
import dev.isobar.cluster.vitals.WorkerVitals;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads what {@link MomentWriter} wrote. */
final class MomentReader {
    private MomentReader() {}

    /** By component. */
    static Map<String, Rates> rates(JsonNode stored) {
        return map(stored, MomentReader::oneRates);
    }

    static LiveTopology moment(
            Instant at, JsonNode moment, Map<String, Rates> rates, Map<String, List<LiveComponent.Sample>> recent) {
        List<LiveComponent> components = list(moment.path("components"), node -> component(node, rates, recent));
        List<LiveWire> wires = list(moment.path("wires"), MomentReader::wire);
        JsonNode size = moment.path("size");
        return new LiveTopology(
                new TopologyReading(
                        new TopologySummary(
                                moment.path("id").asText(),
                                moment.path("name").asText(),
                                TopologyStatus.named(moment.path("status").asText()),
                                span(moment.path("uptime")).orElseThrow(),
                                size.path(0).asInt(),
                                size.path(1).asInt(),
                                size.path(2).asInt()),
                        at,
                        new TopologyConfig(
                                map(moment.path("config"), JsonNode::asText),
                                moment.path("fromProbe").asBoolean()),
                        components.stream().map(LiveComponent::reading).toList(),
                        wires.stream().map(LiveWire::wire).toList(),
                        list(
                                moment.path("workers"),
                                worker -> new WorkerReading(
                                        slot(worker),
                                        span(worker.path("uptime")),
                                        map(worker.path("tasks"), JsonNode::asInt)))),
                components,
                wires,
                StoredVerdict.of(moment),
                span(moment.path("age")),
                moment.path("restarts").asInt(),
                moment.optional("vitals").map(MomentReader::vitals));
    }

    private static LiveComponent component(
            JsonNode node, Map<String, Rates> rates, Map<String, List<LiveComponent.Sample>> recent) {
        String id = node.path("id").asText();
        Map<StreamId, Counts> inputs = new HashMap<>();
        node.path("inputs").forEach(input -> inputs.put(stream(input), counts(input.path("counts"))));
        Map<String, Rates> executorRates = new LinkedHashMap<>();
        node.path("running").forEach(one -> executorRates.put(executor(one).id(), oneRates(one.path("rates"))));
        return new LiveComponent(
                new ComponentReading(
                        id,
                        ComponentKind.valueOf(node.path("kind").asText()),
                        node.path("executors").asInt(),
                        node.path("tasks").asInt(),
                        counts(node.path("counts")),
                        map(node.path("outputs"), MomentReader::counts),
                        inputs,
                        list(node.path("running"), MomentReader::executor),
                        list(
                                node.path("errors"),
                                error -> new ReportedError(
                                        Instant.ofEpochMilli(error.path("time").asLong()),
                                        error.path("trace").asText(),
                                        error.optional("host").map(host -> slot(error)))),
                        count(node.path("rejected")),
                        node.path("ended").asBoolean()),
                rates.getOrDefault(id, Rates.UNKNOWN),
                map(node.path("outputRates"), JsonNode::asDouble),
                Collections.unmodifiableMap(executorRates),
                recent.getOrDefault(id, List.of()));
    }

    private static ExecutorReading executor(JsonNode node) {
        return new ExecutorReading(
                node.path("first").asInt(),
                node.path("last").asInt(),
                slot(node),
                span(node.path("uptime")),
                counts(node.path("counts")));
    }

    private static LiveWire wire(JsonNode node) {
        GroupingReading grouping = new GroupingReading(
                GroupingReading.Kind.valueOf(node.path("grouping").asText()),
                list(node.path("fields"), JsonNode::asText));
        return new LiveWire(
                new WireReading(stream(node), node.path("to").asText(), grouping),
                count(node.path("count")),
                number(node.path("rate")),
                node.path("bundled").asBoolean());
    }

    private static Vitals vitals(JsonNode node) {
        return new Vitals(
                map(
                        node.path("components"),
                        component -> new ComponentVitals(
                                list(
                                        component.path("executors"),
                                        one -> new ExecutorVitals(
                                                one.path(0).asText(),
                                                one.path(1).asDouble(),
                                                one.path(2).asDouble(),
                                                one.path(3).asDouble(),
                                                one.path(4).asLong())),
                                component
                                        .optional("latency")
                                        .map(pair -> new Percentiles(
                                                pair.path(0).asDouble(),
                                                pair.path(1).asDouble())),
                                list(
                                        component.path("hotKeys"),
                                        key -> new HotKey(
                                                Optional.empty(),
                                                key.path(0).asDouble(),
                                                key.path(1).asText())))),
                list(
                        node.path("workers"),
                        worker -> new WorkerVitals(
                                slot(worker),
                                worker.path("heapUsed").asLong(),
                                worker.path("heapLive").asLong(),
                                worker.path("heapMax").asLong(),
                                worker.path("gc").asDouble())));
    }

    private static Rates oneRates(JsonNode array) {
        return new Rates(
                number(array.path(0)),
                number(array.path(1)),
                number(array.path(2)),
                number(array.path(3)),
                number(array.path(4)),
                number(array.path(5)),
                array.path(6).asBoolean());
    }

    private static Counts counts(JsonNode array) {
        return new Counts(
                count(array.path(0)),
                count(array.path(1)),
                count(array.path(2)),
                count(array.path(3)),
                count(array.path(4)),
                number(array.path(5)),
                number(array.path(6)),
                number(array.path(7)),
                array.path(8).asLong());
    }

    private static StreamId stream(JsonNode node) {
        return new StreamId(node.path("from").asText(), node.path("stream").asText());
    }

    private static WorkerSlot slot(JsonNode node) {
        return new WorkerSlot(node.path("host").asText(), node.path("port").asInt());
    }

    private static OptionalLong count(JsonNode node) {
        return node.isNumber() ? OptionalLong.of(node.asLong()) : OptionalLong.empty();
    }

    private static OptionalDouble number(JsonNode node) {
        return node.isNumber() ? OptionalDouble.of(node.asDouble()) : OptionalDouble.empty();
    }

    private static Optional<Duration> span(JsonNode node) {
        return node.asOptional().map(millis -> Duration.ofMillis(millis.asLong()));
    }

    private static <T> List<T> list(JsonNode array, Function<JsonNode, T> read) {
        return array.valueStream().map(read).toList();
    }

    private static <T> Map<String, T> map(JsonNode object, Function<JsonNode, T> read) {
        Map<String, T> map = new TreeMap<>();
        object.forEachEntry((key, value) -> map.put(key, read.apply(value)));
        return Collections.unmodifiableMap(map);
    }
}
