package dev.isobar.components.probe;

import java.util.function.IntSupplier;

/** Measures the busy time of a thread to which a task hands its tuples. */
public final class SideThread {
    private final IntSupplier waiting;
    private long busyNanos;
    private long busySince;
    private boolean busy;

    SideThread(IntSupplier waiting) {
        this.waiting = waiting;
    }

    public synchronized void pause() {
        busyNanos = busyNanos(System.nanoTime());
        busy = false;
    }

    public synchronized void resume() {
        busySince = System.nanoTime();
        busy = true;
    }

    synchronized long busyNanos(long now) {
        return busyNanos + (busy ? Math.max(0, now - busySince) : 0);
    }

    int waiting() {
        return waiting.getAsInt();
    }
}
