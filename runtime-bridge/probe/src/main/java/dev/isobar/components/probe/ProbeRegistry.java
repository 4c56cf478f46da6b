package dev.isobar.components.probe;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Introduces the probe's parts to one another. Storm makes each from its class name alone, but all on one thread and in
 * a fixed order: the reporter, then for each executor its idle wait, its back-pressure wait and its tasks' hooks.
 */
final class ProbeRegistry {
    private static final ThreadLocal<ProbeRegistry> UNDER_WAY = new ThreadLocal<>();

    private final WorkerMeter worker;
    private @Nullable ExecutorClock awaitingBackPressure;
    private ExecutorClock latest = new ExecutorClock(false);

    private ProbeRegistry(WorkerMeter worker) {
        this.worker = worker;
    }

    static void begin(WorkerMeter worker) {
        UNDER_WAY.set(new ProbeRegistry(worker));
    }

    /** Absent on any other thread, where Storm makes wait strategies for its connections. */
    static Optional<ProbeRegistry> onThisThread() {
        return Optional.ofNullable(UNDER_WAY.get());
    }

    ExecutorClock forIdleWait() {
        awaitingBackPressure = new ExecutorClock(true);
        return awaitingBackPressure;
    }

    /** A spout can name an idle wait of its own, so the clock may be new here. */
    ExecutorClock forBackPressureWait() {
        latest = awaitingBackPressure == null ? new ExecutorClock(false) : awaitingBackPressure;
        awaitingBackPressure = null;
        return latest;
    }

    void leaveOut() {
        latest.wanted = false;
    }

    ExecutorMeter executor() {
        return worker.executor(latest);
    }
}
