package dev.isobar.cluster.vitals;

/**
 * One executor. The shares of its time are from 0 to 1, and what they leave is idle.
 *
 * @param id as {@code ExecutorReading.id()} gives it
 * @param busy at work, on its own thread or on the one that a built-in component hands its tuples to. A component that
 *     works in batches is busy whenever a tuple waits, and can still take more unless its queue grows
 * @param backPressured waiting for room in a queue downstream
 * @param throttled a spout waiting because {@code topology.max.spout.pending} tuples are in flight
 * @param queued the tuples that wait for it now
 * @param ticks the part of {@code busy} that goes to tick tuples
 * @param opening whether it is still in {@code open} or {@code prepare}, or in its first call after that
 */
public record ExecutorVitals(
        String id, double busy, double backPressured, double throttled, long queued, double ticks, boolean opening) {
    public ExecutorVitals(String id, double busy, double backPressured, double throttled, long queued, double ticks) {
        this(id, busy, backPressured, throttled, queued, ticks, false);
    }

    /** For an executor whose time in ticks is not known. */
    public ExecutorVitals(String id, double busy, double backPressured, double throttled, long queued) {
        this(id, busy, backPressured, throttled, queued, 0);
    }

    /** The share spent waiting for downstream: back-pressured or throttled. Both have the same cause. */
    public double heldUp() {
        return Math.min(1, backPressured + throttled);
    }
}
