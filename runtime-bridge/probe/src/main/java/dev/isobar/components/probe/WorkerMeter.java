package dev.isobar.components.probe;

import com.codahale.metrics.Gauge;
import dev.isobar.components.probe.protocol.ProbeReport;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.apache.storm.metrics2.StormMetricRegistry;

/** One worker's executors and memory. */
final class WorkerMeter {
    final Taps taps;
    final Traces traces;
    final QueueWatcher queues = new QueueWatcher();
    final List<StateQueries> stateful = new CopyOnWriteArrayList<>();
    final String secret = UUID.randomUUID().toString();

    private final StormMetricRegistry registry;
    private final Map<ExecutorClock, ExecutorMeter> executors = new ConcurrentHashMap<>();

    /** The sandbox always samples, so that there is something to show after a short input has ended. */
    WorkerMeter(StormMetricRegistry registry, boolean alwaysSampling) {
        this.registry = registry;
        this.traces = new Traces(alwaysSampling);
        this.taps = new Taps(traces);
    }

    ExecutorMeter executor(ExecutorClock clock) {
        return executors.computeIfAbsent(clock, unused -> new ExecutorMeter(clock, registry, this));
    }

    /** Together they give the length of the queue of a task's executor. */
    List<Gauge<?>> queueGauges(int task) {
        var gauges = registry.getTaskGauges(task);
        return Stream.of("receive-queue-population", "receive-queue-overflow")
                .<Gauge<?>>flatMap(name -> Stream.ofNullable((Gauge<?>) gauges.get(name)))
                .toList();
    }

    /** Whether an executor is past its {@code open} or {@code prepare}. */
    boolean isRunning() {
        return executors.keySet().stream().anyMatch(clock -> clock.aliveNanos(System.nanoTime()) > 0);
    }

    /** Counts and times are totals since the worker started. */
    ProbeReport.Snapshot snapshot() {
        return new ProbeReport.Snapshot(
                ManagementFactory.getRuntimeMXBean().getUptime(),
                Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory(),
                heapAfterCollections(),
                Runtime.getRuntime().maxMemory(),
                pauseMillis(),
                executors.values().stream().map(ExecutorMeter::snapshot).toList());
    }

    private static long heapAfterCollections() {
        return ManagementFactory.getMemoryPoolMXBeans().stream()
                .filter(pool -> pool.getType() == MemoryType.HEAP)
                .map(MemoryPoolMXBean::getCollectionUsage)
                .filter(Objects::nonNull)
                .mapToLong(MemoryUsage::getUsed)
                .sum();
    }

    /** ZGC and Shenandoah list their concurrent work as "Cycles", beside their pauses. */
    private static long pauseMillis() {
        return ManagementFactory.getGarbageCollectorMXBeans().stream()
                .filter(collector -> !collector.getName().endsWith("Cycles"))
                .mapToLong(GarbageCollectorMXBean::getCollectionTime)
                .sum();
    }
}
