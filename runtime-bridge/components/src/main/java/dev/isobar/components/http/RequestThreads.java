package dev.isobar.components.http;

import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs each request on a thread of its own, for a limited time. The JDK's server has no time limit for one server, so a
 * sender that stalls would keep its thread for ever. An interrupt closes its connection.
 */
final class RequestThreads implements Executor {
    private static final long CLOSE_MILLIS = 1_000;

    private final ExecutorService threads;
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1, RequestThreads::daemon);
    private final Duration limit;

    RequestThreads(int count, Duration limit) {
        this.threads =
                new ThreadPoolExecutor(0, count, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), RequestThreads::daemon);
        this.limit = limit;
        timer.setRemoveOnCancelPolicy(true);
    }

    private static Thread daemon(Runnable work) {
        Thread thread = new Thread(work, "http-source");
        thread.setDaemon(true);
        return thread;
    }

    /** Throws a {@link RejectedExecutionException} if all threads are busy, on which the server drops the connection. */
    @Override
    public void execute(Runnable request) {
        threads.execute(() -> {
            FutureTask<Boolean> running = new FutureTask<>(request, true);
            Future<?> alarm = timer.schedule(() -> running.cancel(true), limit.toMillis(), TimeUnit.MILLISECONDS);
            running.run();
            alarm.cancel(false);
        });
    }

    /** Gives the requests a moment to send their answers. */
    void close() {
        threads.shutdown();
        try {
            threads.awaitTermination(CLOSE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        threads.shutdownNow();
        timer.shutdownNow();
    }
}
