package dev.isobar.cluster.probe;

import dev.isobar.cluster.counting.RawCounts;
import dev.isobar.cluster.counting.SystemStreams;
import dev.isobar.cluster.reading.StreamId;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One component in one executor, at the start and the end of the few seconds that a report covers.
 *
 * @param current false if the worker has stopped reporting: the counts still hold, but the rates do not
 */
record ExecutorSpan(WorkerSlot worker, long uptimeMs, double seconds, boolean current, Totals before, Totals now) {
    record Totals(ProbeReport.Executor executor, ProbeReport.Component component) {
        Stream<ProbeReport.Output> outputs() {
            return component.outputs().stream().filter(output -> SystemStreams.carriesData(output.stream()));
        }

        Stream<ProbeReport.Input> inputs() {
            return component.inputs().stream().filter(input -> SystemStreams.carriesData(streamOf(input)));
        }
    }

    /** The spans in a report. A component that is missing from the earlier snapshot starts from zero. */
    static Stream<ExecutorSpan> in(WorkerSlot worker, ProbeReport report, boolean current) {
        Map<Integer, ProbeReport.Executor> earlier = new HashMap<>();
        report.before().executors().forEach(executor -> earlier.put(executor.firstTask(), executor));
        double seconds = (report.now().uptimeMs() - report.before().uptimeMs()) / 1000.0;
        return report.now().executors().stream().flatMap(executor -> {
            ProbeReport.Executor then = earlier.getOrDefault(executor.firstTask(), executor);
            return executor.components().stream()
                    .map(component -> new ExecutorSpan(
                            worker,
                            report.now().uptimeMs(),
                            seconds,
                            current,
                            new Totals(then, sameIn(then, component.id())),
                            new Totals(executor, component)));
        });
    }

    private static ProbeReport.Component sameIn(ProbeReport.Executor executor, String id) {
        return executor.components().stream()
                .filter(component -> component.id().equals(id))
                .findFirst()
                .orElse(new ProbeReport.Component(id, List.of(), List.of(), Map.of(), Map.of(), List.of(), null));
    }

    static StreamId streamOf(ProbeReport.Input input) {
        return new StreamId(input.component(), input.stream());
    }

    String executorId() {
        return "[" + now.executor.firstTask() + "-" + now.executor.lastTask() + "]";
    }

    int tasks() {
        return now.executor.lastTask() - now.executor.firstTask() + 1;
    }

    boolean hasRates() {
        return current && seconds > 0;
    }

    boolean hasSideThread() {
        return !now.executor.sideBusyNanos().isEmpty();
    }

    double outputRate(ToLongFunction<ProbeReport.Output> count) {
        return (now.outputs().mapToLong(count).sum()
                        - before.outputs().mapToLong(count).sum())
                / seconds;
    }

    double inputRate(ToLongFunction<ProbeReport.Input> count) {
        return (now.inputs().mapToLong(count).sum()
                        - before.inputs().mapToLong(count).sum())
                / seconds;
    }

    /** The latencies that were added during the span. */
    ProbeReport.Mean delta(Function<Totals, Stream<ProbeReport.Mean>> means) {
        return means.apply(now)
                .reduce(ProbeReport.Mean.NONE, ProbeReport.Mean::plus)
                .minus(means.apply(before).reduce(ProbeReport.Mean.NONE, ProbeReport.Mean::plus));
    }

    /** Adds its rate on each output stream to the sums. */
    void addOutputRates(Map<String, Double> sums) {
        Map<String, Long> counts = new HashMap<>();
        now.outputs()
                .filter(output -> output.emitted() > 0)
                .forEach(output -> counts.put(output.stream(), output.emitted()));
        before.outputs()
                .forEach(output -> counts.computeIfPresent(output.stream(), (id, count) -> count - output.emitted()));
        counts.forEach((stream, count) -> sums.merge(stream, count / seconds, Double::sum));
    }

    /** Adds its rate on each input to the sums. */
    void addInputRates(Map<StreamId, Double> sums) {
        Map<StreamId, Long> counts = new HashMap<>();
        now.inputs().forEach(input -> counts.put(streamOf(input), input.executed()));
        before.inputs()
                .forEach(input -> counts.computeIfPresent(streamOf(input), (id, count) -> count - input.executed()));
        counts.forEach((stream, count) -> sums.merge(stream, count / seconds, Double::sum));
    }

    ExecutorVitals vitals() {
        ProbeReport.Executor from = before.executor;
        ProbeReport.Executor to = now.executor;
        if (to.aliveNanos() <= from.aliveNanos()) {
            // The executor has neither waited nor finished a tuple: it is in prepare(), or still on its first tuple.
            return new ExecutorVitals(
                    executorId(), to.queued() > 0 ? 1 : 0, 0, 0, to.queued(), 0, to.aliveNanos() == 0);
        }
        double blocked = share(to.blockedNanos() - from.blockedNanos());
        double own = 1 - blocked - share(to.idleNanos() - from.idleNanos());
        // The tasks' side threads run in parallel, so the busiest is the limit.
        double side = IntStream.range(0, to.sideBusyNanos().size())
                .mapToDouble(i -> share(to.sideBusyNanos().get(i)
                        - (i < from.sideBusyNanos().size()
                                ? from.sideBusyNanos().get(i)
                                : 0)))
                .max()
                .orElse(0);
        return new ExecutorVitals(
                executorId(),
                Math.min(1 - blocked, Math.max(own, side)),
                blocked,
                share(to.throttledNanos() - from.throttledNanos()),
                to.queued(),
                // A tick is counted when it ends, so one that began before the span can exceed the busy time.
                Math.min(Math.max(0, own), share(tickNanos(to) - tickNanos(from))));
    }

    private static long tickNanos(ProbeReport.Executor executor) {
        return Objects.requireNonNullElse(executor.tickNanos(), 0L);
    }

    Stream<TaskProgress> progress() {
        return Stream.ofNullable(now.component.progress()).flatMap(List::stream);
    }

    /** A bolt's input, in Storm's terms. */
    RawCounts rawCounts(ProbeReport.Input input) {
        double execute = input.execute().millis();
        double process = input.process().millis();
        // Storm times an ack in whole milliseconds, so a smaller difference is only rounding.
        boolean acksInExecute = !hasSideThread() && (input.process().count() == 0 || Math.abs(process - execute) < 1);
        return RawCounts.executed(
                input.executed(), input.acked(), input.failed(), execute, acksInExecute ? execute : process);
    }

    private double share(long nanos) {
        return Math.max(
                0, Math.min(1, (double) nanos / (double) (now.executor.aliveNanos() - before.executor.aliveNanos())));
    }
}
