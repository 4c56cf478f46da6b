package dev.isobar.components.probe;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An exact count that any thread may add to. Nearly always one thread does, and it is spared an atomic operation for
 * each tuple. A report may see its last few a moment late.
 */
final class Count {
    private final AtomicLong byOthers = new AtomicLong();
    private @Nullable Thread owner;
    private long byOwner;

    void increment() {
        if (owner == Thread.currentThread() || (owner == null && claim())) {
            byOwner++;
        } else {
            byOthers.incrementAndGet();
        }
    }

    long get() {
        return byOwner + byOthers.get();
    }

    private synchronized boolean claim() {
        if (owner == null) {
            owner = Thread.currentThread();
        }
        return owner == Thread.currentThread();
    }
}
