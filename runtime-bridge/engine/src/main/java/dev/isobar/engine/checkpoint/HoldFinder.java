package dev.isobar.engine.checkpoint;

import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.protocol.TaskProgress;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the input that keeps a window from closing although later records have arrived, and times how long it is stuck.
 * An input that is quiet, or that is working through a backlog, is waited for but is not stuck.
 */
final class HoldFinder {
    /**
     * One of the times whose minimum is the watermark.
     *
     * @param split 0 for the input as a whole
     * @param hasWork whether it has records that are unread or unacked
     */
    record Bound(String input, long split, long time, long ackedPrefix, boolean hasWork) {}

    private final Windowing windowing;

    /** A bound that makes any progress is no longer equal to its key, and so starts again. */
    private Map<Bound, Long> stuckSince = Map.of();

    HoldFinder(Windowing windowing) {
        this.windowing = windowing;
    }

    /** {@code possible} is the watermark that the latest record would give if nothing were waited for. */
    Optional<TaskProgress.Hold> find(List<Bound> bounds, long possible, long now) {
        long next = bounds.stream().mapToLong(this::nextClosing).min().orElse(Long.MAX_VALUE);
        List<Bound> holding = bounds.stream()
                .filter(bound -> possible >= next && nextClosing(bound) == next)
                .toList();
        Map<Bound, Long> stuck = new HashMap<>();
        holding.stream().filter(Bound::hasWork).forEach(bound -> stuck.put(bound, stuckSince.getOrDefault(bound, now)));
        stuckSince = stuck;
        return holding.stream()
                .map(bound -> new TaskProgress.Hold(
                        bound.input(), bound.split(), Math.max(0, now - stuck.getOrDefault(bound, now))))
                .max(Comparator.comparingLong(TaskProgress.Hold::stuckMs));
    }

    /** The watermark at which the first window that this bound holds open would close. */
    private long nextClosing(Bound bound) {
        if (Windowing.isInRange(Instant.ofEpochMilli(bound.time()))) {
            return windowing.sliceEnd(bound.time());
        }
        return bound.time() < 0 ? SplitTime.UNKNOWN + 1 : Long.MAX_VALUE;
    }
}
