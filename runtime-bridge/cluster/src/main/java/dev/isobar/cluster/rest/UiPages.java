package dev.isobar.cluster.rest;

import com.fasterxml.jackson.databind.JsonNode;
import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.counting.RawCounts;
import dev.isobar.cluster.counting.SystemStreams;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.SpoutLag;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the parts that Storm UI's pages have in common. */
final class UiPages {
    private static final Pattern EXECUTOR_ID = Pattern.compile("\\[(\\d{1,9})-(\\d{1,9})]");

    private UiPages() {}

    /** A number, or a string in the server's locale: any digits and decimal mark, and never a mark for thousands. */
    static double decimal(JsonNode value) {
        if (value.isNumber()) {
            return value.asDouble();
        }
        String plain = value.asText("")
                .codePoints()
                .mapToObj(c -> Character.isDigit(c) ? String.valueOf(Character.digit(c, 10)) : ".")
                .collect(Collectors.joining());
        return plain.matches("\\d+(\\.\\d+)?") ? Double.parseDouble(plain) : 0;
    }

    static TopologySummary summary(JsonNode topology) {
        return summary(topology, topology.path("workersTotal").asInt());
    }

    /** The topology's own page counts only the workers that have reported. */
    static TopologySummary summary(JsonNode topology, int workers) {
        return new TopologySummary(
                topology.path("id").asText(),
                topology.path("name").asText(),
                TopologyStatus.named(topology.path("status").asText()),
                Duration.ofSeconds(topology.path("uptimeSeconds").asLong()),
                workers,
                topology.path("executorsTotal").asInt(),
                topology.path("tasksTotal").asInt());
    }

    static WorkerSlot worker(JsonNode row) {
        return new WorkerSlot(row.path("host").asText(), row.path("port").asInt());
    }

    static Optional<Duration> uptime(JsonNode row) {
        return ComponentCounter.uptime(row.path("uptimeSeconds").asLong());
    }

    static WorkerReading workerReading(JsonNode row) {
        Map<String, Integer> tasks = new HashMap<>();
        row.path("componentNumTasks").forEachEntry((component, count) -> tasks.put(component, count.asInt()));
        tasks.keySet().removeIf(SystemStreams::isSystem);
        return new WorkerReading(worker(row), uptime(row), tasks);
    }

    /** The error of a row, whose trace is under the given field. */
    static Optional<ReportedError> error(JsonNode row, String field) {
        String trace = row.path(field).asText("");
        String host = row.path("errorHost").asText("");
        if (trace.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new ReportedError(
                Instant.ofEpochSecond(row.path("errorTime").asLong()),
                trace,
                host.isEmpty()
                        ? Optional.empty()
                        : Optional.of(new WorkerSlot(host, row.path("errorPort").asInt()))));
    }

    /** The numbers of any row: a component's, an executor's or a stream's. */
    static RawCounts rawCounts(JsonNode row, ComponentKind kind) {
        long acked = row.path("acked").asLong();
        long failed = row.path("failed").asLong();
        RawCounts emitted = RawCounts.emitted(
                row.path("emitted").asLong(), row.path("transferred").asLong());
        if (kind == ComponentKind.SPOUT) {
            return emitted.plus(RawCounts.completed(acked, failed, decimal(row.path("completeLatency"))));
        }
        double executeMs = decimal(row.path("executeLatency"));
        double processMs = decimal(row.path("processLatency"));
        return emitted.plus(RawCounts.executed(row.path("executed").asLong(), acked, failed, executeMs, processMs));
    }

    /** A component from its own page, which has no size before it is scheduled; the outline supplies that. */
    static ComponentReading component(JsonNode page, ComponentReading outline, TopologyConfig config) {
        ComponentKind kind = outline.kind();
        ComponentCounter counter = new ComponentCounter(outline.id(), kind, config);
        for (JsonNode output : page.path("outputStats")) {
            counter.addOutput(output.path("stream").asText(), rawCounts(output, kind));
        }
        for (JsonNode input : page.path("inputStats")) {
            counter.addInput(
                    new StreamId(
                            input.path("component").asText(),
                            input.path("stream").asText()),
                    rawCounts(input, kind));
        }
        for (JsonNode executor : page.path("executorStats")) {
            Matcher tasks = EXECUTOR_ID.matcher(executor.path("id").asText());
            if (tasks.matches()) {
                counter.addExecutor(
                        Integer.parseInt(tasks.group(1)),
                        Integer.parseInt(tasks.group(2)),
                        worker(executor),
                        uptime(executor),
                        rawCounts(executor, kind));
            }
        }
        List<ReportedError> errors = page.path("componentErrors")
                .valueStream()
                .flatMap(row -> error(row, "error").stream())
                .toList();
        // This page drops a worker's errors when the worker dies. The topology's page keeps the start of the last
        // error.
        Stream<ReportedError> lost = outline.lastError().stream()
                .filter(last -> errors.stream().allMatch(error -> error.time().isBefore(last.time())));
        return counter.finish(
                outline.executors(),
                outline.tasks(),
                Stream.concat(errors.stream(), lost).toList());
    }

    static List<WireReading> wires(JsonNode visualization) {
        List<WireReading> wires = new ArrayList<>();
        visualization.forEachEntry((bolt, node) -> {
            for (JsonNode input : node.path(":inputs")) {
                StreamId from = new StreamId(
                        input.path(":component").asText(), input.path(":stream").asText());
                if (SystemStreams.carriesData(from) && !SystemStreams.isSystem(bolt)) {
                    // Storm 1 writes local-or-shuffle.
                    String grouping = input.path(":grouping").asText().replace('-', '_');
                    wires.add(new WireReading(from, bolt, GroupingReading.named(grouping)));
                }
            }
        });
        return wires;
    }

    static List<SpoutLag> lag(JsonNode page) {
        List<SpoutLag> spouts = new ArrayList<>();
        page.forEachEntry((spout, result) -> {
            List<SpoutLag.Partition> partitions = new ArrayList<>();
            result.path("spoutLagResult")
                    .forEachEntry((topic, byPartition) -> byPartition.forEachEntry((number, offsets) -> {
                        if (number.matches("\\d{1,9}")) {
                            partitions.add(new SpoutLag.Partition(
                                    topic,
                                    Integer.parseInt(number),
                                    offsets.path("consumerCommittedOffset").asLong(),
                                    offsets.path("logHeadOffset").asLong(),
                                    offsets.path("lag").asLong()));
                        }
                    }));
            partitions.sort(
                    Comparator.comparing(SpoutLag.Partition::topic).thenComparingInt(SpoutLag.Partition::partition));
            spouts.add(new SpoutLag(
                    spout,
                    List.copyOf(partitions),
                    Optional.ofNullable(result.path("errorInfo").textValue())));
        });
        return spouts.stream().sorted(Comparator.comparing(SpoutLag::spout)).toList();
    }
}
