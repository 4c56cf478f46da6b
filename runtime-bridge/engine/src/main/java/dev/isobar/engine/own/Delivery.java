package dev.isobar.engine.own;

import dev.isobar.components.probe.Visit;
import dev.isobar.engine.host.RecordId;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * Tracks one delivery of a record to a raw bolt. It replaces the tuple's message id, which every copy of the tuple keeps.
 * That avoids a map of tuples, which would leak those that the bolt never acks.
 */
final class Delivery extends MessageId {
    private final RecordId id;
    private final Visit visit;
    private final Map<String, Integer> emitted = new HashMap<>(2);
    private volatile boolean acked;
    private volatile boolean failed;
    private volatile @Nullable Throwable cause;

    Delivery(MessageId message, RecordId id, Visit visit) {
        super(message.getAnchorsToIds());
        this.id = id;
        this.visit = visit;
    }

    /** Null for a tick, and for a tuple that came with no id. */
    static @Nullable Delivery of(@Nullable Tuple tuple) {
        return tuple != null && tuple.getMessageId() instanceof Delivery delivery ? delivery : null;
    }

    RecordId id() {
        return id;
    }

    Visit visit() {
        return visit;
    }

    /**
     * Counts each stream separately, so that a stream that differs on a replay, such as one of timings, does not shift the
     * others' ids.
     */
    synchronized int nextChild(String stream) {
        return emitted.merge(stream, 1, Integer::sum) - 1;
    }

    void settle(boolean ack) {
        acked |= ack;
        failed |= !ack;
    }

    boolean isAcked() {
        return acked;
    }

    boolean isSettled() {
        return acked || failed;
    }

    /** Records an exception that belongs to this tuple, and that Storm would swallow. */
    void setCause(Throwable exception) {
        cause = exception;
    }

    @Nullable
    Throwable cause() {
        return cause;
    }
}
