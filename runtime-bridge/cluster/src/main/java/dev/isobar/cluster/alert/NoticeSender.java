package dev.isobar.cluster.alert;

import dev.isobar.cluster.failure.ClusterException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;

/**
 * Sends notices to their rules' destinations, without blocking. Each destination has its own queue, so one that hangs
 * does not delay the others. A notice that a webhook did not take is offered again now and then, since a watch may not
 * restart for months.
 */
public final class NoticeSender implements NoticeOutlet, AutoCloseable {
    /** A rule on a whole cluster can fire for all its topologies at once. */
    private static final int MOST_WAITING = 1_000;

    private static final int IDLE_SECONDS = 30;
    private static final Duration LONGEST_CLOSE = Duration.ofSeconds(3);
    private static final Duration LATE_PAUSE = Duration.ofMinutes(5);
    /** A day's worth. */
    private static final int LATE_TRIES = 288;

    private final Desktop desktop;
    private final Webhooks webhooks;
    private final BiConsumer<Notice, String> onFailure;
    private final Map<String, ExecutorService> queues = new HashMap<>();
    private final Duration latePause;
    /** Only an incident's last notice is offered again, so that an alert never arrives after its recovery. */
    private final Map<Incident, Notice> lastUntaken = new ConcurrentHashMap<>();

    private boolean closed;

    private interface Delivery {
        void run() throws ClusterException, InterruptedException;
    }

    /** {@code onFailure} gets a notice that was not delivered, and why, on any thread. */
    public NoticeSender(Desktop desktop, Webhooks webhooks, BiConsumer<Notice, String> onFailure) {
        this(desktop, webhooks, onFailure, LATE_PAUSE);
    }

    NoticeSender(Desktop desktop, Webhooks webhooks, BiConsumer<Notice, String> onFailure, Duration latePause) {
        this.latePause = latePause;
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
            enqueue("the desktop", notice, () -> desktop.show(notice.title(), notice.body()));
        }
        notice.rule().webhook().ifPresentOrElse(name -> post(name, notice, settled), settled);
    }

    private void post(String webhook, Notice notice, Runnable settled) {
        lastUntaken.put(notice.incident(), notice);
        Runnable taken = () -> {
            lastUntaken.remove(notice.incident(), notice);
            settled.run();
        };
        enqueue("the webhook " + webhook, notice, () -> {
            try {
                webhooks.deliver(webhook, notice);
                taken.run();
            } catch (ClusterException failure) {
                postLater(webhook, notice, taken, LATE_TRIES);
                throw failure;
            }
        });
    }

    private void postLater(String webhook, Notice notice, Runnable taken, int tries) {
        if (tries == 0) {
            lastUntaken.remove(notice.incident(), notice);
            return;
        }
        Delivery again = () -> {
            try {
                if (notice.equals(lastUntaken.get(notice.incident()))) {
                    webhooks.deliverOnce(webhook, webhooks.find(webhook), notice);
                    taken.run();
                }
            } catch (ClusterException reportedAlready) {
                postLater(webhook, notice, taken, tries - 1);
            }
        };
        CompletableFuture.delayedExecutor(latePause.toMillis(), TimeUnit.MILLISECONDS)
                .execute(() -> enqueue("the webhook " + webhook, notice, again));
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

    private synchronized void enqueue(String destination, Notice notice, Delivery delivery) {
        if (closed) {
            return;
        }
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
