package dev.isobar.components.probe;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * An exact count that any thread may add to. Usually a single thread does all the adding, so that thread becomes the
 * owner and needs no atomic operation. A report may see the owner's last few increments a moment late.
 */
final class Counter {
    /**
     * After this many increments another thread checks whether the owner has ended, as a task's startup thread does.
     */
    private static final int BETWEEN_CLAIMS = 1_024;

    private final AtomicLong byOthers = new AtomicLong();
    private @Nullable Thread owner;
    private long byOwner;
    private int untilClaim;

    void add(int amount) {
        if (owner == Thread.currentThread()) {
            byOwner += amount;
        } else {
            byOthers.addAndGet(amount);
            if (untilClaim-- <= 0) {
                claim();
            }
        }
    }

    long get() {
        return byOwner + byOthers.get();
    }

    private synchronized void claim() {
        untilClaim = BETWEEN_CLAIMS;
        if (owner == null || !owner.isAlive()) {
            owner = Thread.currentThread();
        }
    }
}
