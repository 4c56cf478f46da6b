package dev.isobar.cluster.alert;

import dev.isobar.cluster.failure.ClusterException;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Sends notices to their rules' destinations, without blocking. Each destination has its own queue, so one that hangs
 * does not delay the others.
 */
public final class NoticeSender implements Consumer<Notice>, AutoCloseable {
    private static final int MOST_WAITING = 50;
    private static final int IDLE_SECONDS = 30;

    private final Desktop desktop;
    private final Webhooks webhooks;
    private final BiConsumer<Notice, String> onFailure;
    private final Map<String, ExecutorService> queues = new ConcurrentHashMap<>();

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
    public void accept(Notice notice) {
        if (notice.rule().desktop()) {
            send("the desktop", notice, () -> desktop.show(notice.title(), notice.body()));
        }
        notice.rule()
                .webhook()
                .ifPresent(name -> send("the webhook " + name, notice, () -> webhooks.deliver(name, notice)));
    }

    @Override
    public void close() {
        queues.values().forEach(ExecutorService::shutdownNow);
    }

    private void send(String destination, Notice notice, Delivery delivery) {
        try {
            queues.computeIfAbsent(destination, absent -> queue()).execute(() -> {
                try {
                    delivery.run();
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
