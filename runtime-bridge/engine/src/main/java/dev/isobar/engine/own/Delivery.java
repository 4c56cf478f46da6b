package dev.isobar.engine.own;

import dev.isobar.engine.host.RecordId;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.tuple.MessageId;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/**
 * One arrival of a record at a raw bolt. It takes the place of the tuple's message id, which every copy of the tuple
 * keeps. So no table of tuples is needed, in which those that a bolt never acks would stay.
 */
final class Delivery extends MessageId {
    private final RecordId id;
    private final Map<String, Integer> emitted = new HashMap<>(2);
    private volatile boolean acked;
    private volatile boolean failed;
    private volatile @Nullable Throwable cause;

    Delivery(MessageId message, RecordId id) {
        super(message.getAnchorsToIds());
        this.id = id;
    }

    /** Null for a tick, and for a tuple that came with no id. */
    static @Nullable Delivery of(@Nullable Tuple tuple) {
        return tuple != null && tuple.getMessageId() instanceof Delivery delivery ? delivery : null;
    }

    RecordId id() {
        return id;
    }

    /** Each stream is counted apart, so that one which a replay does not repeat, as of timings, leaves the others' ids alone. */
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

    /** For an exception that is known to be about this tuple, and that Storm would swallow. */
    void blame(Throwable exception) {
        cause = exception;
    }

    @Nullable
    Throwable cause() {
        return cause;
    }
}
