package dev.isobar.cluster.reading;

import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.TreeMap;

/**
 * One spout or bolt.
 *
 * @param counts the sum over its streams; {@link Counts#UNKNOWN} until an executor has reported
 * @param outputs by stream; a stream that has carried nothing yet is not listed
 * @param inputs a bolt's, by the stream that it reads; {@link Counts#UNKNOWN} for a fused wire that nothing counts
 * @param executorReadings by first task; empty until scheduled
 * @param allErrors the latest that Storm keeps, newest first, also those that are acknowledged
 * @param rejected the records that it emitted on {@code errors}; only in a topology built by Isobar
 * @param ended whether this is a spout whose every task has reached the end of a finite input, all of it acked
 */
public record ComponentReading(
        String id,
        ComponentKind kind,
        int executors,
        int tasks,
        Counts counts,
        Map<String, Counts> outputs,
        Map<StreamId, Counts> inputs,
        List<ExecutorReading> executorReadings,
        List<ReportedError> allErrors,
        OptionalLong rejected,
        boolean ended) {

    /** Spouts, then bolts, each by id. */
    public static final Comparator<ComponentReading> ORDER =
            Comparator.comparing(ComponentReading::kind).thenComparing(ComponentReading::id);

    public ComponentReading {
        outputs = Collections.unmodifiableMap(new TreeMap<>(outputs));
        inputs = Collections.unmodifiableMap(new TreeMap<>(inputs));
        executorReadings = executorReadings.stream()
                .sorted(Comparator.comparingInt(ExecutorReading::firstTask))
                .toList();
        allErrors = allErrors.stream()
                .sorted(Comparator.comparing(ReportedError::time).reversed())
                .toList();
    }

    /** A component whose streams are not known. */
    public static ComponentReading withoutStreams(
            String id,
            ComponentKind kind,
            int executors,
            int tasks,
            Counts counts,
            List<ExecutorReading> executorReadings,
            List<ReportedError> errors) {
        return new ComponentReading(
                id,
                kind,
                executors,
                tasks,
                counts,
                Map.of(),
                Map.of(),
                executorReadings,
                errors,
                OptionalLong.empty(),
                false);
    }

    /** A component of which only the size and the errors are known. */
    public static ComponentReading unreported(
            String id, ComponentKind kind, int executors, int tasks, List<ReportedError> errors) {
        return withoutStreams(id, kind, executors, tasks, Counts.UNKNOWN, List.of(), errors);
    }

    /** The same with the assignment's numbers. */
    public ComponentReading withSize(int assignedExecutors, int assignedTasks) {
        return new ComponentReading(
                id,
                kind,
                assignedExecutors,
                assignedTasks,
                counts,
                outputs,
                inputs,
                executorReadings,
                allErrors,
                rejected,
                ended);
    }

    /** Whether some of its executors have reported, and others have not. */
    public boolean isPartlyReported() {
        long reported = executorReadings.stream()
                .filter(executor -> executor.uptime().isPresent())
                .count();
        return reported > 0 && reported < executors;
    }

    /** The same with no totals if it {@link #isPartlyReported()}, since a sum over some executors would pass for all. */
    public ComponentReading withoutPartialSums() {
        return isPartlyReported()
                ? withoutStreams(id, kind, executors, tasks, Counts.UNKNOWN, executorReadings, allErrors)
                : this;
    }

    /**
     * Whether it is one of Isobar's bolts that work on a thread of their own, as sinks and stateful steps do. Their
     * execute latency covers only the hand-over, so it says nothing of their speed or their load.
     */
    public boolean worksAfterExecute() {
        return rejected.isPresent()
                && counts.processLatencyMs().orElse(0)
                        > 2 * counts.executeLatencyMs().orElse(0) + 0.05;
    }

    /**
     * The mean latency: a spout's complete latency, and a bolt's execute latency, or its process latency if it {@link
     * #worksAfterExecute()}.
     */
    public OptionalDouble latencyMs() {
        if (kind == ComponentKind.SPOUT) {
            return counts.completeLatencyMs();
        }
        return worksAfterExecute() ? counts.processLatencyMs() : counts.executeLatencyMs();
    }

    public ComponentReading withErrorsAcknowledgedThrough(Instant time) {
        List<ReportedError> marked = allErrors.stream()
                .map(error -> new ReportedError(
                        error.time(),
                        error.stackTrace(),
                        error.worker(),
                        !error.time().isAfter(time)))
                .toList();
        return new ComponentReading(
                id, kind, executors, tasks, counts, outputs, inputs, executorReadings, marked, rejected, ended);
    }

    /** Those that are not acknowledged, newest first. */
    public List<ReportedError> errors() {
        return allErrors.stream().filter(error -> !error.acknowledged()).toList();
    }

    public Optional<ReportedError> lastError() {
        return errors().stream().findFirst();
    }
}
