package dev.isobar.components.service;

import dev.isobar.api.Retries;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Polls a {@link Subscription} on its own thread, a bounded number of records ahead of the spout, and reconnects after an
 * outage.
 */
public final class Receiver implements Source.Records {
    private static final Logger LOG = LoggerFactory.getLogger(Receiver.class);
    private static final int MAX_AHEAD = 1_000;
    private static final long PAUSE_WHEN_AHEAD_MILLIS = 5;
    private static final long CLOSE_MILLIS = 1_000;
    private static final Duration LONGEST_PAUSE = Duration.ofSeconds(16);

    private static final long LAG_WAIT_SECONDS = 3;

    private record LagRequest(Map<String, Long> acked, CompletableFuture<List<Source.Lag>> answer) {}

    private final Subscription subscription;
    private final Secrets secrets;
    private final BlockingQueue<Source.Item> arrived = new LinkedBlockingQueue<>();
    private final Map<String, Long> commits = new ConcurrentHashMap<>();
    private final Thread thread =
            new Thread(this::receive, Thread.currentThread().getName());
    private final AtomicReference<@Nullable LagRequest> lagRequest = new AtomicReference<>();
    private volatile boolean closed;

    private Receiver(Subscription subscription, Secrets secrets) {
        this.subscription = subscription;
        this.secrets = secrets;
    }

    public static Receiver start(Subscription subscription, Task task) {
        Receiver receiver = new Receiver(subscription, task.secrets());
        receiver.thread.setDaemon(true);
        receiver.thread.start();
        return receiver;
    }

    @Override
    public Optional<Source.Item> next() {
        Source.Item item = arrived.poll();
        return Optional.of(item == null ? new Source.Idle() : item);
    }

    @Override
    public void commit(String split, long position) {
        commits.put(split, position);
    }

    /** Hands the question to the polling thread, which owns the connection. */
    @Override
    public List<Source.Lag> lag(Map<String, Long> acked) throws IOException {
        LagRequest request = new LagRequest(acked, new CompletableFuture<>());
        lagRequest.set(request);
        try {
            return request.answer().get(LAG_WAIT_SECONDS, TimeUnit.SECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return List.of();
        } catch (ExecutionException | TimeoutException e) {
            throw new IOException("The service did not tell its lag", e);
        }
    }

    private void answerLagRequest() throws InterruptedException {
        LagRequest request = lagRequest.getAndSet(null);
        if (request != null) {
            try {
                request.answer().complete(subscription.lag(request.acked()));
            } catch (IOException | RuntimeException e) {
                request.answer().completeExceptionally(e);
            }
        }
    }

    private void receive() {
        Retries retries = new Retries(LONGEST_PAUSE);
        try {
            while (!closed) {
                try (subscription) {
                    receiveUntilClosed(retries);
                } catch (IOException | RuntimeException e) {
                    LOG.debug("Trying again after {}", secrets.conceal(e.toString()));
                    retries.failed(() -> arrived.add(new Source.Outage(e)));
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void receiveUntilClosed(Retries retries) throws IOException, InterruptedException {
        boolean stuck = false;
        boolean last;
        do {
            last = closed;
            if (!last && arrived.size() < MAX_AHEAD) {
                List<Source.Item> items = subscription.poll();
                arrived.addAll(items);
                // Merely declaring a split that is behind does not reset the backoff, because
                // reading the split may fail each time.
                stuck = items.isEmpty() ? stuck : items.stream().allMatch(Receiver::declaresBacklog);
                if (!stuck) {
                    retries.succeeded();
                }
            } else {
                Thread.sleep(PAUSE_WHEN_AHEAD_MILLIS);
            }
            commits.forEach((split, position) -> {
                subscription.commit(split, position);
                commits.remove(split, position);
            });
            subscription.flushCommits(last);
            if (!last) {
                answerLagRequest();
            }
        } while (!last);
    }

    private static boolean declaresBacklog(Source.Item item) {
        return item instanceof Source.Splits declared
                && !declared.splits().stream().allMatch(Source.Split::caughtUp);
    }

    /** Gives the thread a moment to send its last commits. Records whose commit is not sent are read again. */
    @Override
    public void close() {
        closed = true;
        try {
            thread.join(CLOSE_MILLIS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        thread.interrupt();
    }
}
