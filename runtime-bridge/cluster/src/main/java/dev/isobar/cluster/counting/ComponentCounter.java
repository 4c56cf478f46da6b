package dev.isobar.cluster.counting;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.ExecutorReading;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.StreamNames;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import org.apache.storm.Constants;

/**
 * Adds up one component's streams. Where Storm gives 0 for a value that it does not know, the reading has none. A stream of
 * bundles counts towards the stream of the records in them.
 */
public final class ComponentCounter {
    private final String id;
    private final ComponentKind kind;
    private final TopologyConfig config;
    private final boolean tracksAcks;
    private final Map<String, RawCounts> outputs = new HashMap<>();
    private final Map<StreamId, RawCounts> inputs = new HashMap<>();
    private final List<ExecutorReading> executors = new ArrayList<>();
    private RawCounts onUnknownStream = RawCounts.ZERO;

    public ComponentCounter(String id, ComponentKind kind, TopologyConfig config) {
        this.id = id;
        this.kind = kind;
        this.config = config;
        this.tracksAcks = config.tracksAcks();
    }

    /** Storm gives an uptime of 0 for an executor or worker that has not reported. */
    public static Optional<Duration> uptime(long seconds) {
        return seconds > 0 ? Optional.of(Duration.ofSeconds(seconds)) : Optional.empty();
    }

    /** Adds to an output. Returns the counts if the stream carries data, and zeros otherwise. */
    public RawCounts addOutput(String stream, RawCounts raw) {
        Optional<String> records = StreamNames.bundledIn(stream);
        if (records.isPresent()) {
            return addOutput(records.get(), raw.ofBundles());
        }
        outputs.merge(stream, raw, RawCounts::plus);
        return SystemStreams.carriesData(stream) ? raw : RawCounts.ZERO;
    }

    /** Adds to an input. Returns the counts if the stream carries data or ticks, and zeros otherwise. */
    public RawCounts addInput(StreamId stream, RawCounts raw) {
        Optional<String> records = StreamNames.bundledIn(stream.stream());
        if (records.isPresent()) {
            return addInput(new StreamId(stream.component(), records.get()), raw.ofBundles());
        }
        inputs.merge(stream, raw, RawCounts::plus);
        return SystemStreams.carriesData(stream) || stream.stream().equals(Constants.SYSTEM_TICK_STREAM_ID)
                ? raw
                : RawCounts.ZERO;
    }

    /**
     * Adds a spout's acks and fails whose stream is unknown. Its streams then show none, unless it has only one stream.
     */
    public RawCounts addOnUnknownStream(RawCounts raw) {
        onUnknownStream = onUnknownStream.plus(raw);
        return raw;
    }

    public void addExecutor(int firstTask, int lastTask, WorkerSlot worker, Optional<Duration> uptime, RawCounts raw) {
        executors.add(new ExecutorReading(
                firstTask, lastTask, worker, uptime, uptime.isPresent() ? total(raw) : Counts.UNKNOWN));
    }

    /** Builds the reading. The planned numbers are used until the component is scheduled. */
    public ComponentReading finish(int plannedExecutors, int plannedTasks, List<ReportedError> errors) {
        if (executors.isEmpty()) {
            return ComponentReading.unreported(id, kind, plannedExecutors, plannedTasks, errors);
        }
        int tasks = executors.stream()
                .mapToInt(executor -> executor.lastTask() - executor.firstTask() + 1)
                .sum();
        boolean reported =
                executors.stream().anyMatch(executor -> executor.uptime().isPresent());
        Map<String, Counts> outputCounts = new HashMap<>();
        Map<StreamId, Counts> inputCounts = new HashMap<>();
        RawCounts sum = onUnknownStream;
        for (Map.Entry<String, RawCounts> output : outputs.entrySet()) {
            if (reported && SystemStreams.carriesData(output.getKey())) {
                outputCounts.put(output.getKey(), ofOutput(output.getValue()));
                sum = sum.plus(output.getValue());
            }
        }
        for (Map.Entry<StreamId, RawCounts> input : inputs.entrySet()) {
            if (reported && SystemStreams.carriesData(input.getKey())) {
                inputCounts.put(input.getKey(), counts(input.getValue(), false, true));
                sum = sum.plus(input.getValue());
            }
        }
        RawCounts end = outputs.getOrDefault(StreamNames.DONE, RawCounts.ZERO);
        return new ComponentReading(
                id,
                kind,
                executors.size(),
                tasks,
                reported ? total(sum) : Counts.UNKNOWN,
                outputCounts,
                inputCounts,
                executors,
                errors,
                count(
                        reported && config.plan().isPresent(),
                        outputs.getOrDefault(StreamNames.ERRORS, RawCounts.ZERO).emitted()
                                + outputs.getOrDefault(StreamNames.REJECTED, RawCounts.ZERO)
                                        .emitted()),
                kind == ComponentKind.SPOUT && (tracksAcks ? end.acked() : end.emitted()) >= tasks);
    }

    /** The counts of a whole component or executor of this kind. */
    public Counts total(RawCounts raw) {
        return counts(raw, true, kind == ComponentKind.BOLT);
    }

    private Counts ofOutput(RawCounts raw) {
        boolean only =
                outputs.keySet().stream().filter(SystemStreams::carriesData).count() == 1;
        return only
                ? counts(raw.plus(onUnknownStream), true, false)
                : counts(raw, true, false, onUnknownStream.equals(RawCounts.ZERO));
    }

    private Counts counts(RawCounts raw, boolean emits, boolean executes) {
        return counts(raw, emits, executes, true);
    }

    private Counts counts(RawCounts raw, boolean emits, boolean executes, boolean acksKnown) {
        boolean completes = acksKnown && tracksAcks && kind == ComponentKind.SPOUT;
        boolean processes = tracksAcks && executes;
        return new Counts(
                count(emits, raw.emitted()),
                count(emits, raw.transferred()),
                count(completes || processes, raw.acked()),
                count(completes || processes, raw.failed()),
                count(executes, raw.executed()),
                mean(completes, raw.completeMs(), raw.acked()),
                mean(executes, raw.executeMs(), raw.executed()),
                mean(processes, raw.processMs(), raw.acked()),
                raw.bundles());
    }

    private static OptionalLong count(boolean known, long value) {
        return known ? OptionalLong.of(value) : OptionalLong.empty();
    }

    private static OptionalDouble mean(boolean known, double sum, long count) {
        return known && count > 0 ? OptionalDouble.of(sum / count) : OptionalDouble.empty();
    }
}
