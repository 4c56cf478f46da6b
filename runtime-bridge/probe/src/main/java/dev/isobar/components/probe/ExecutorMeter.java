package dev.isobar.components.probe;

import com.codahale.metrics.Counter;
import dev.isobar.components.probe.protocol.ProbeReport;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.function.Supplier;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.metrics2.StormMetricRegistry;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** One executor: its time, its queue, and the counts of what it hosts. Its tasks share it. */
public final class ExecutorMeter {
    final ExecutorClock clock;
    final WorkerMeter worker;

    private final StormMetricRegistry registry;

    private final Map<String, ComponentMeter> components = new LinkedHashMap<>();
    private final List<SideThread> sideThreads = new ArrayList<>();
    private int firstTask = Integer.MAX_VALUE;
    private int lastTask;
    private boolean spout;

    ExecutorMeter(ExecutorClock clock, StormMetricRegistry registry, WorkerMeter worker) {
        this.clock = clock;
        this.registry = registry;
        this.worker = worker;
    }

    synchronized TaskMeter addTask(TopologyContext context, boolean isSpout) {
        firstTask = Math.min(firstTask, context.getThisTaskId());
        lastTask = Math.max(lastTask, context.getThisTaskId());
        spout = isSpout;

        ComponentMeter meter = component(context.getThisComponentId());
        context.getThisSources()
                .forEach((stream, grouping) -> meter.addInput(
                        new ComponentMeter.Source(stream.get_componentId(), stream.get_streamId()),
                        drawn(stream, context),
                        context.getComponentOutputFields(stream).toList(),
                        GroupingKeys.of(grouping, drawn(stream, context), meter.id, context.getConf())));
        return new TaskMeter(this, meter);
    }

    /**
     * A stream as it is drawn. Only in a hosted component, which declares the done stream, does an @ mean a fused step.
     */
    static ComponentMeter.Source drawn(GlobalStreamId stream, TopologyContext context) {
        return StreamNames.Fused.parse(stream.get_streamId())
                .filter(fused ->
                        context.getComponentStreams(stream.get_componentId()).contains(StreamNames.DONE))
                .map(fused -> new ComponentMeter.Source(fused.step(), fused.stream()))
                .orElse(new ComponentMeter.Source(stream.get_componentId(), stream.get_streamId()));
    }

    /** For the first step of a bolt that has others fused to it. */
    public synchronized StepMeter firstStep(String id) {
        ComponentMeter meter = component(id);
        meter.metersItself = true;
        return new StepMeter(meter, null);
    }

    /** For a step whose input comes from another step in the same bolt. */
    public synchronized StepMeter fusedStep(String id, String from, String stream, List<String> fields) {
        ComponentMeter.Source source = new ComponentMeter.Source(from, stream);
        return new StepMeter(component(id), component(id).addInput(source, source, fields, List.of()));
    }

    /** The probe's thread asks {@code progress} for each report, so it must be thread-safe and must not block. */
    public synchronized void reportProgress(String id, Supplier<TaskProgress> progress) {
        component(id).progress.add(progress);
    }

    private ComponentMeter component(String id) {
        return components.computeIfAbsent(id, unused -> new ComponentMeter(id, worker.taps));
    }

    /**
     * For a task that hands its tuples to a thread of its own. {@code waiting} gives the length of that thread's queue.
     */
    public synchronized SideThread sideThread(IntSupplier waiting) {
        SideThread thread = new SideThread(waiting);
        sideThreads.add(thread);
        return thread;
    }

    synchronized ProbeReport.Executor snapshot() {
        long idle = clock.idleNanos();
        long blocked = clock.blockedNanos.get();
        long now = System.nanoTime();
        long alive = clock.aliveNanos(now);
        Map<String, Counter> counters = spout ? registry.getTaskCounters(firstTask) : Map.of();
        // A deactivated spout sleeps without its wait strategy.
        long inactive = nanos(counters.get("__skipped-inactive-ms"));
        return new ProbeReport.Executor(
                firstTask,
                lastTask,
                alive,
                clock.measuresIdle ? idle + inactive : alive - blocked,
                blocked,
                nanos(counters.get("__skipped-max-spout-ms")),
                spout ? 0 : queued(),
                sideThreads.stream().map(thread -> thread.busyNanos(now)).toList(),
                components.values().stream().map(ComponentMeter::snapshot).toList(),
                clock.tickNanos.get());
    }

    private long queued() {
        return sideThreads.stream().mapToLong(SideThread::waiting).sum()
                + worker.queueGauges(firstTask).stream()
                        .mapToLong(gauge -> ((Number) gauge.getValue()).longValue())
                        .sum();
    }

    private static long nanos(@Nullable Counter millis) {
        return millis == null ? 0 : TimeUnit.MILLISECONDS.toNanos(millis.getCount());
    }
}
