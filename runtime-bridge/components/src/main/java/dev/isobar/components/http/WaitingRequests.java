package dev.isobar.components.http;

import dev.isobar.api.Origin;
import dev.isobar.api.Source;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** The requests whose records are not all acked. Their threads wait here, and the spout's thread takes their records. */
final class WaitingRequests {
    private static final class Request {
        final List<Source.Item> records;
        final CountDownLatch over = new CountDownLatch(1);
        int taken;
        int acked;

        Request(List<Source.Item> records) {
            this.records = records;
        }
    }

    private final Map<String, Request> byName = new HashMap<>();

    /** Those with records that the spout has not taken, oldest first. */
    private final Deque<Request> unread = new ArrayDeque<>();

    private boolean closed;

    /**
     * Offers a request's records, and waits for their acks. After the timeout, those that the spout has not taken are
     * withdrawn, so that a topology that is held up gathers no backlog of requests that their senders will repeat.
     *
     * @param name the source in the origin of each record, which no other request has
     */
    Answer await(String name, List<Source.Item> records, Duration timeout) throws InterruptedException {
        Request request = new Request(records);
        add(name, request);
        boolean overInTime;
        try {
            overInTime = request.over.await(timeout.toMillis(), TimeUnit.MILLISECONDS);
        } finally {
            remove(name, request);
        }
        String cause = overInTime ? "The source is stopping" : "The topology is held up or deactivated";
        if (request.acked == records.size()) {
            return Answer.of(records);
        }
        return request.taken == 0
                ? Answer.tryAgain(503, cause)
                : Answer.error(
                        504,
                        cause + ". The records are not safe yet, and may still be processed."
                                + " Sending them again may repeat them");
    }

    private synchronized void add(String name, Request request) {
        if (closed || request.records.isEmpty()) {
            request.over.countDown();
        } else {
            byName.put(name, request);
            unread.add(request);
        }
    }

    /** From here on, no other thread changes the request. */
    private synchronized void remove(String name, Request request) {
        byName.remove(name);
        unread.remove(request);
    }

    synchronized Optional<Source.Item> take() {
        Request request = unread.peek();
        if (request == null) {
            return Optional.empty();
        }
        Source.Item record = request.records.get(request.taken++);
        if (request.taken == request.records.size()) {
            unread.remove();
        }
        return Optional.of(record);
    }

    synchronized void acked(Origin origin) {
        Request request = byName.get(origin.source());
        if (request != null && ++request.acked == request.records.size()) {
            request.over.countDown();
        }
    }

    /** Ends every wait, now and from now on. */
    synchronized void close() {
        closed = true;
        unread.clear();
        byName.values().forEach(request -> request.over.countDown());
    }
}
