package dev.isobar.app.cli;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns Ctrl+C into an interrupt of the command's thread, and holds the JVM open while that thread reports and cleans up. */
final class Interruption implements AutoCloseable {
    private final CountDownLatch arrived = new CountDownLatch(1);
    private final CountDownLatch finished = new CountDownLatch(1);
    private final Thread hook;

    private Interruption(Thread command, Duration grace) {
        hook = new Thread(() -> {
            arrived.countDown();
            command.interrupt();
            await(finished, grace);
        });
    }

    static Interruption ofThisThread(Duration grace) {
        Interruption interruption = new Interruption(Thread.currentThread(), grace);
        Runtime.getRuntime().addShutdownHook(interruption.hook);
        return interruption;
    }

    boolean arrivesWithin(Duration time) {
        return await(arrived, time);
    }

    private static boolean await(CountDownLatch latch, Duration time) {
        try {
            return latch.await(time.toMillis(), TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            return true;
        }
    }

    @Override
    public void close() {
        finished.countDown();
        try {
            Runtime.getRuntime().removeShutdownHook(hook);
        } catch (IllegalStateException shuttingDown) {
            // The hook is running, and the countDown above has released it.
        }
    }
}
