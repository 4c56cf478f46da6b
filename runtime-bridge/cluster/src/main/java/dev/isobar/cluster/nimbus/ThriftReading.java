package dev.isobar.cluster.nimbus;

import dev.isobar.cluster.counting.ComponentCounter;
import dev.isobar.cluster.counting.RawCounts;
import dev.isobar.cluster.counting.SystemStreams;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.storm.generated.BoltStats;
import org.apache.storm.generated.ExecutorStats;
import org.apache.storm.generated.ExecutorSummary;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.SpoutStats;
import org.apache.storm.generated.TopologyInfo;

/** Turns Nimbus's {@code TopologyInfo}, which has every executor's every stream, into a reading. */
record ThriftReading(TopologyInfo info, TopologyConfig config, TimeWindow window) {
    static WorkerSlot worker(ExecutorSummary executor) {
        return new WorkerSlot(executor.get_host(), executor.get_port());
    }

    TopologyReading of(ThriftStructure structure, Instant takenAt) {
        Map<String, List<ExecutorSummary>> byComponent =
                info.get_executors().stream().collect(Collectors.groupingBy(ExecutorSummary::get_component_id));
        List<ComponentReading> components = new ArrayList<>();
        structure
                .components()
                .forEach((id, part) -> components.add(component(id, part, byComponent.getOrDefault(id, List.of()))));
        List<WorkerReading> workers = new ArrayList<>();
        info.get_executors().stream()
                .collect(Collectors.groupingBy(ThriftReading::worker))
                .forEach((worker, executors) -> workers.add(workerReading(worker, executors)));
        TopologySummary summary = new TopologySummary(
                info.get_id(),
                info.get_name(),
                TopologyStatus.named(info.get_status()),
                Duration.ofSeconds(info.get_uptime_secs()),
                workers.size(),
                info.get_executors_size(),
                info.get_executors().stream().mapToInt(ThriftReading::tasks).sum());
        return new TopologyReading(summary, takenAt, config, components, structure.wires(), workers);
    }

    private ComponentReading component(String id, ThriftStructure.Part part, List<ExecutorSummary> executors) {
        ComponentCounter counter = new ComponentCounter(id, part.kind(), config);
        for (ExecutorSummary executor : executors) {
            counter.addExecutor(
                    executor.get_executor_info().get_task_start(),
                    executor.get_executor_info().get_task_end(),
                    worker(executor),
                    ComponentCounter.uptime(executor.get_uptime_secs()),
                    executor.is_set_stats() ? count(executor.get_stats(), counter) : RawCounts.ZERO);
        }
        List<ReportedError> errors = info.get_errors().getOrDefault(id, List.of()).stream()
                .map(error -> new ReportedError(
                        Instant.ofEpochSecond(error.get_error_time_secs()),
                        error.get_error(),
                        Optional.ofNullable(error.get_host()).map(host -> new WorkerSlot(host, error.get_port()))))
                .toList();
        return counter.finish(part.executors(), part.tasks(), errors);
    }

    /** Adds an executor's streams to the counter, and gives their sum. */
    private RawCounts count(ExecutorStats stats, ComponentCounter counter) {
        RawCounts sum = RawCounts.ZERO;
        for (String stream : keys(List.of(stats.get_emitted(), stats.get_transferred()))) {
            sum = sum.plus(counter.addOutput(
                    stream,
                    RawCounts.emitted(count(stats.get_emitted(), stream), count(stats.get_transferred(), stream))));
        }
        if (stats.get_specific().is_set_spout()) {
            SpoutStats spout = stats.get_specific().get_spout();
            for (String stream : keys(List.of(spout.get_acked(), spout.get_failed()))) {
                sum = sum.plus(counter.addOutput(
                        stream,
                        RawCounts.completed(
                                count(spout.get_acked(), stream),
                                count(spout.get_failed(), stream),
                                mean(spout.get_complete_ms_avg(), stream))));
            }
        } else {
            BoltStats bolt = stats.get_specific().get_bolt();
            for (GlobalStreamId input : keys(List.of(bolt.get_executed(), bolt.get_acked(), bolt.get_failed()))) {
                sum = sum.plus(counter.addInput(
                        ThriftStructure.streamId(input),
                        RawCounts.executed(
                                count(bolt.get_executed(), input),
                                count(bolt.get_acked(), input),
                                count(bolt.get_failed(), input),
                                mean(bolt.get_execute_ms_avg(), input),
                                mean(bolt.get_process_ms_avg(), input))));
            }
        }
        return sum;
    }

    private <K> Set<K> keys(List<Map<String, Map<K, Long>>> counters) {
        return counters.stream()
                .flatMap(counter -> inWindow(counter).keySet().stream())
                .collect(Collectors.toSet());
    }

    private <K> long count(Map<String, Map<K, Long>> counter, K stream) {
        return inWindow(counter).getOrDefault(stream, 0L);
    }

    private <K> double mean(Map<String, Map<K, Double>> latency, K stream) {
        double mean = inWindow(latency).getOrDefault(stream, 0.0);
        return Double.isFinite(mean) ? mean : 0;
    }

    private <K, V> Map<K, V> inWindow(Map<String, Map<K, V>> byWindow) {
        return byWindow.getOrDefault(window.stormName(), Map.of());
    }

    private static WorkerReading workerReading(WorkerSlot worker, List<ExecutorSummary> executors) {
        return new WorkerReading(
                worker,
                ComponentCounter.uptime(executors.stream()
                        .mapToInt(ExecutorSummary::get_uptime_secs)
                        .max()
                        .orElse(0)),
                executors.stream()
                        .filter(executor -> !SystemStreams.isSystem(executor.get_component_id()))
                        .collect(Collectors.toMap(
                                ExecutorSummary::get_component_id, ThriftReading::tasks, Integer::sum)));
    }

    private static int tasks(ExecutorSummary executor) {
        return executor.get_executor_info().get_task_end()
                - executor.get_executor_info().get_task_start()
                + 1;
    }
}
