package dev.isobar.components.probe;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An exact count that any thread may add to. Nearly always one thread does, and it is spared an atomic operation for
 * each tuple. A report may see its last few a moment late.
 */
final class Counter {
    /** How often another thread asks whether the owner has ended, as one that served a task's start does. */
    private static final int BETWEEN_CLAIMS = 1_024;

    private final AtomicLong byOthers = new AtomicLong();
    private @Nullable Thread owner;
    private long byOwner;

    void increment() {
        if (owner == Thread.currentThread()) {
            byOwner++;
        } else if (byOthers.getAndIncrement() % BETWEEN_CLAIMS == 0) {
            claim();
        }
    }

    long get() {
        return byOwner + byOthers.get();
    }

    private synchronized void claim() {
        if (owner == null || !owner.isAlive()) {
            owner = Thread.currentThread();
        }
    }
}
