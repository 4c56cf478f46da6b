package dev.isobar.cluster.alert;

import dev.isobar.cluster.failure.ClusterException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * Sends notices to their rules' destinations, without blocking. Each destination has its own queue, so one that hangs
 * does not delay the others.
 */
public final class NoticeSender implements NoticeOutlet, AutoCloseable {
    /** A rule on a whole cluster can fire for all its topologies at once. */
    private static final int MOST_WAITING = 1_000;

    private static final int IDLE_SECONDS = 30;
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(3);

    private final Desktop desktop;
    private final Webhooks webhooks;
    private final BiConsumer<Notice, String> onFailure;
    private final Map<String, ExecutorService> queues = new HashMap<>();
    private boolean closed;

    private interface Delivery {
        void run() throws ClusterException, InterruptedException;
    }

    /** {@code onFailure} gets a notice that was not delivered, and why, on any thread. */
    public NoticeSender(Desktop desktop, Webhooks webhooks, BiConsumer<Notice, String> onFailure) {
        this.desktop = desktop;
        this.webhooks = webhooks;
        this.onFailure = onFailure;
    }

    @Override
    public synchronized void send(Notice notice, Runnable settled) {
        if (closed) {
            return;
        }
        if (notice.rule().desktop()) {
            enqueue("the desktop", notice, () -> desktop.show(notice.title(), notice.body()), () -> {});
        }
        notice.rule()
                .webhook()
                .ifPresentOrElse(
                        name -> enqueue("the webhook " + name, notice, () -> webhooks.deliver(name, notice), settled),
                        settled);
    }

    /** Gives the notices under way a moment to arrive. The others are left unsettled. */
    @Override
    public void close() {
        List<ExecutorService> all = shutDown();
        long deadline = System.nanoTime() + LONGEST_CLOSE.toNanos();
        try {
            for (ExecutorService queue : all) {
                queue.awaitTermination(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        all.forEach(ExecutorService::shutdownNow);
    }

    private synchronized List<ExecutorService> shutDown() {
        closed = true;
        queues.values().forEach(ExecutorService::shutdown);
        return List.copyOf(queues.values());
    }

    private void enqueue(String destination, Notice notice, Delivery delivery, Runnable settled) {
        try {
            queues.computeIfAbsent(destination, absent -> queue()).execute(() -> {
                try {
                    delivery.run();
                    settled.run();
                } catch (ClusterException failure) {
                    onFailure.accept(notice, String.valueOf(failure.getMessage()));
                } catch (InterruptedException closing) {
                    Thread.currentThread().interrupt();
                }
            });
        } catch (RejectedExecutionException full) {
            onFailure.accept(notice, "%d notices are already waiting for %s.".formatted(MOST_WAITING, destination));
        }
    }

    private static ExecutorService queue() {
        ThreadPoolExecutor queue = new ThreadPoolExecutor(
                1, 1, IDLE_SECONDS, TimeUnit.SECONDS, new ArrayBlockingQueue<>(MOST_WAITING), work -> {
                    Thread thread = new Thread(work, "isobar-notices");
                    thread.setDaemon(true);
                    return thread;
                });
        queue.allowCoreThreadTimeOut(true);
        return queue;
    }
}
