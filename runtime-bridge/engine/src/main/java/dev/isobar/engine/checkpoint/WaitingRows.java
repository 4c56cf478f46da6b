package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.TupleRecords;
import dev.isobar.engine.state.State;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.storm.tuple.Tuple;

/** The new rows that wait while a task's state is over its budget. They stay unacked, which holds the source back. */
final class WaitingRows {
    /** A task that makes room again within this time, as when a window closes, is not reported as full. */
    private static final long FULL_AFTER_MILLIS = 3_000;

    /** By what share of its budget a full state may grow by the rows that it waits for. */
    private static final double AWAITED_ALLOWANCE = 0.25;

    /** Applies one record of a tuple. */
    interface Taker {
        void take(TupleRecords records, int index) throws IOException;
    }

    private record Waiting(TupleRecords records, int index) {}

    private final State state;
    private final Deque<Waiting> rows = new ArrayDeque<>();

    /** The size at which new rows wait. A state that can go on growing on the disk has none. */
    private long limit;

    /** The state's size when rows began to wait. It can be far above a budget that other tasks have since taken from. */
    private long fullAt;

    private long hadRoomAt;

    WaitingRows(State state) {
        this.state = state;
    }

    boolean isEmpty() {
        return rows.isEmpty();
    }

    boolean isFull(long now) {
        return !rows.isEmpty() && now - hadRoomAt >= FULL_AFTER_MILLIS;
    }

    Stream<Tuple> tuples() {
        return rows.stream().map(row -> row.records.tuple());
    }

    /** Adds the row if it has to wait, and returns whether it has. */
    boolean holdBack(TupleRecords records, int index) {
        if (rows.isEmpty()) {
            long bytes = state.bytes();
            if (bytes < limit) {
                return false;
            }
            fullAt = bytes;
        }
        return rows.add(new Waiting(records, index));
    }

    /** Hands over the rows that there is room for with this budget. */
    void admit(long budget, long now, Supplier<Set<Long>> awaitedSplits, Taker taker) throws IOException {
        limit = state.canSpill() ? Long.MAX_VALUE : budget;
        int before = rows.size();
        while (!rows.isEmpty() && state.bytes() < limit) {
            taker.take(rows.getFirst().records, rows.getFirst().index);
            rows.removeFirst();
            fullAt = state.bytes();
        }
        if (!rows.isEmpty()) {
            admitAwaited(awaitedSplits.get(), budget, taker);
        }
        if (before == 0 || rows.size() < before) {
            hadRoomAt = now;
        }
    }

    /** A join that its leading input has filled gets room only as the other input catches up, so that one passes the queue. */
    private void admitAwaited(Set<Long> splits, long budget, Taker taker) throws IOException {
        if (splits.isEmpty()) {
            return;
        }
        long most = Math.max(budget, fullAt) + (long) (AWAITED_ALLOWANCE * (double) budget);
        Set<Waiting> admitted = new HashSet<>();
        try {
            for (Waiting next : rows) {
                if (splits.contains(next.records.id(next.index).split()) && state.bytes() < most) {
                    taker.take(next.records, next.index);
                    admitted.add(next);
                }
            }
        } finally {
            rows.removeIf(admitted::contains);
        }
    }
}
