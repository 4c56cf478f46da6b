package dev.isobar.sandbox.testing;

import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.function.Predicate;

/** Waits on conditions, generously enough for a loaded machine. */
public final class Await {
    private static final Duration PATIENCE = Duration.ofSeconds(100);

    private Await() {}

    public static void until(String what, Callable<Boolean> condition) throws Exception {
        until(what, condition, met -> met);
    }

    /** Reads a value until it is the wanted one, and returns it. */
    public static <T> T until(String what, Callable<T> read, Predicate<T> wanted) throws Exception {
        long start = System.nanoTime();
        while (true) {
            T value = read.call();
            if (wanted.test(value)) {
                return value;
            }
            if (System.nanoTime() - start > PATIENCE.toNanos()) {
                throw new AssertionError("Gave up waiting for " + what + "; last saw " + value);
            }
            Thread.sleep(100);
        }
    }
}
