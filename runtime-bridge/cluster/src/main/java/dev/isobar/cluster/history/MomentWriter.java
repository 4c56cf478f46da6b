package dev.isobar.cluster.history;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.LiveWire;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.vitals.Vitals;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/**
 * Writes the stored form of a moment, which {@link MomentReader} reads. Each value is listed explicitly, so that a
 * field added to a record is not stored by accident. Keys may be added, and arrays may grow at their ends. Null means
 * unknown.
 */
final class MomentWriter {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

    private MomentWriter() {}

    /** The components' rates, which are apart from the rest so that a chart reads little. */
    static ObjectNode rates(LiveTopology live) {
        ObjectNode rates = NODES.objectNode();
        live.components().forEach(component -> rates.set(component.id(), rates(component.rates())));
        return rates;
    }

    static ObjectNode rest(LiveTopology live) {
        TopologySummary summary = live.reading().summary();
        ObjectNode moment = NODES.objectNode()
                .put("id", summary.id())
                .put("name", summary.name())
                .put("status", summary.status().name())
                .put("uptime", summary.uptime().toMillis())
                .put("cause", live.verdict().cause().name())
                .put("restarts", live.restarts())
                .put("fromProbe", live.reading().config().fromProbe());
        moment.putArray("size").add(summary.workers()).add(summary.executors()).add(summary.tasks());
        // The reason is left out, since it can quote an error's message.
        live.verdict().component().ifPresent(blamed -> moment.put("blamed", blamed));
        put(moment, "age", live.age());
        Redaction.of(live.reading().config()).forEach(moment.putObject("config")::put);
        live.components()
                .forEach(component ->
                        component(moment.withArrayProperty("components").addObject(), component));
        live.wires().forEach(wire -> wire(moment.withArrayProperty("wires").addObject(), wire));
        live.reading().workers().forEach(worker -> {
            ObjectNode node = slot(moment.withArrayProperty("workers").addObject(), worker.worker());
            put(node, "uptime", worker.uptime());
            worker.tasks().forEach(node.putObject("tasks")::put);
        });
        live.vitals().ifPresent(vitals -> vitals(moment.putObject("vitals"), vitals));
        return moment;
    }

    private static void component(ObjectNode node, LiveComponent live) {
        ComponentReading reading = live.reading();
        node.put("id", reading.id())
                .put("kind", reading.kind().name())
                .put("executors", reading.executors())
                .put("tasks", reading.tasks())
                .put("ended", reading.ended())
                .set("counts", counts(reading.counts()));
        reading.rejected().ifPresent(rejected -> node.put("rejected", rejected));
        reading.outputs()
                .forEach((stream, counts) -> node.withObjectProperty("outputs").set(stream, counts(counts)));
        live.outputRates()
                .forEach(
                        (stream, rate) -> node.withObjectProperty("outputRates").put(stream, rate.floatValue()));
        reading.inputs()
                .forEach((from, counts) -> stream(
                                node.withArrayProperty("inputs").addObject(), from)
                        .set("counts", counts(counts)));
        for (ExecutorReading executor : reading.executorReadings()) {
            ObjectNode one = slot(node.withArrayProperty("running").addObject(), executor.worker())
                    .put("first", executor.firstTask())
                    .put("last", executor.lastTask());
            put(one, "uptime", executor.uptime());
            one.set("counts", counts(executor.counts()));
            one.set("rates", rates(live.executorRates().getOrDefault(executor.id(), Rates.UNKNOWN)));
        }
        for (ReportedError error : reading.errors()) {
            ObjectNode one = node.withArrayProperty("errors")
                    .addObject()
                    .put("time", error.time().toEpochMilli())
                    .put("trace", Redaction.of(error));
            error.worker().ifPresent(worker -> slot(one, worker));
        }
    }

    private static void wire(ObjectNode node, LiveWire live) {
        WireReading wire = live.wire();
        stream(node, wire.from())
                .put("to", wire.to())
                .put("grouping", wire.grouping().kind().name());
        wire.grouping().fields().forEach(node.putArray("fields")::add);
        live.count().ifPresent(count -> node.put("count", count));
        live.rate().ifPresent(rate -> node.put("rate", (float) rate));
        if (live.bundled()) {
            node.put("bundled", true);
        }
    }

    private static void vitals(ObjectNode node, Vitals vitals) {
        vitals.components().forEach((id, component) -> {
            ObjectNode one = node.withObjectProperty("components").putObject(id);
            component
                    .executors()
                    .forEach(executor -> one.withArrayProperty("executors")
                            .addArray()
                            .add(executor.id())
                            .add((float) executor.busy())
                            .add((float) executor.backPressured())
                            .add((float) executor.throttled())
                            .add(executor.queued()));
            component
                    .latency()
                    .ifPresent(latency ->
                            one.putArray("latency").add((float) latency.p50Ms()).add((float) latency.p99Ms()));
            // A key's text is tuple data, so it is not stored.
            component
                    .hotKeys()
                    .forEach(key -> one.withArrayProperty("hotKeys")
                            .addArray()
                            .add((float) key.share())
                            .add(key.executor()));
        });
        vitals.workers()
                .forEach(worker -> slot(node.withArrayProperty("workers").addObject(), worker.worker())
                        .put("heapUsed", worker.heapUsed())
                        .put("heapLive", worker.heapLive())
                        .put("heapMax", worker.heapMax())
                        .put("gc", (float) worker.gc()));
    }

    private static ArrayNode rates(Rates rates) {
        ArrayNode array = append(
                NODES.arrayNode(),
                rates.throughput(),
                rates.emitted(),
                rates.acked(),
                rates.failed(),
                rates.latencyMs(),
                rates.load());
        return rates.bundled() ? array.add(true) : array;
    }

    private static ArrayNode counts(Counts counts) {
        ArrayNode array = NODES.arrayNode();
        Stream.of(counts.emitted(), counts.transferred(), counts.acked(), counts.failed(), counts.executed())
                .forEach(count -> count.ifPresentOrElse(array::add, array::addNull));
        append(array, counts.completeLatencyMs(), counts.executeLatencyMs(), counts.processLatencyMs());
        return counts.bundled() ? array.add(counts.bundles()) : array;
    }

    private static ArrayNode append(ArrayNode array, OptionalDouble... values) {
        for (OptionalDouble value : values) {
            value.ifPresentOrElse(known -> array.add((float) known), array::addNull);
        }
        return array;
    }

    private static ObjectNode stream(ObjectNode node, StreamId stream) {
        return node.put("from", stream.component()).put("stream", stream.stream());
    }

    private static ObjectNode slot(ObjectNode node, WorkerSlot worker) {
        return node.put("host", worker.host()).put("port", worker.port());
    }

    private static void put(ObjectNode node, String key, Optional<Duration> span) {
        span.ifPresent(known -> node.put(key, known.toMillis()));
    }
}
