package dev.isobar.components.probe;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Connects the probe's parts. Storm instantiates each from its class name alone, but all on one thread and in a fixed
 * order: the reporter, then for each executor its idle wait, its back-pressure wait and its tasks' hooks.
 */
final class ProbeRegistry {
    private static final ThreadLocal<ProbeRegistry> CURRENT = new ThreadLocal<>();

    private final WorkerMeter worker;

    private @Nullable ExecutorClock awaitingBackPressure;
    private ExecutorClock latest = new ExecutorClock(false);

    private ProbeRegistry(WorkerMeter worker) {
        this.worker = worker;
    }

    static void begin(WorkerMeter worker) {
        CURRENT.set(new ProbeRegistry(worker));
    }

    /** Empty on any thread but the worker's startup thread. Storm also creates wait strategies for its connections. */
    static Optional<ProbeRegistry> onThisThread() {
        return Optional.ofNullable(CURRENT.get());
    }

    ExecutorClock forIdleWait() {
        awaitingBackPressure = new ExecutorClock(true);
        return awaitingBackPressure;
    }

    /** A spout can configure its own idle wait strategy, in which case the executor has no clock yet. */
    ExecutorClock forBackPressureWait() {
        latest = awaitingBackPressure == null ? new ExecutorClock(false) : awaitingBackPressure;
        awaitingBackPressure = null;
        return latest;
    }

    QueueWatcher queues() {
        return worker.queues;
    }

    void addTask(int task) {
        worker.queues.watch(() -> worker.queueGauges(task));
    }

    void excludeExecutor() {
        latest.reported = false;
    }

    ExecutorMeter executor() {
        return worker.executor(latest);
    }
}
