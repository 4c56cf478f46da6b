package dev.isobar.engine.host;

import dev.isobar.api.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.IntFunction;

/** How far one task has read a split, and how much of that is acked. */
final class SplitReading {
    /** A record that has been read, by its number among those that this task has read from the split. */
    record Pending(SplitReading split, long number) {
        long position() {
            return split.positions[split.slot(number)];
        }
    }

    private final long id;

    // Rings, with the records from the acked prefix on.
    private long[] positions = new long[16];
    private boolean[] done = new boolean[16];
    private long firstPending;
    private long readCount;

    /** The offsets with new cursors that the source has declared past the acked prefix, in order. */
    private final Deque<Source.Offset> declared = new ArrayDeque<>();

    private String cursor;
    private long next;
    private boolean caughtUp;
    private long markedPrefix = Long.MIN_VALUE;
    private long movedAt;

    SplitReading(long id, Source.Offset start) {
        this.id = id;
        this.next = start.position();
        this.cursor = start.cursor();
    }

    long id() {
        return id;
    }

    long next() {
        return next;
    }

    /** How many records have been read past the acked prefix. */
    int pendingCount() {
        return (int) (readCount - firstPending);
    }

    Pending read(long position) {
        if (pendingCount() == positions.length) {
            positions = twice(positions, long[]::new);
            done = twice(done, boolean[]::new);
        }
        positions[slot(readCount)] = position;
        done[slot(readCount)] = false;
        next = position + 1;
        caughtUp = false;
        return new Pending(this, readCount++);
    }

    /** A ring of twice the size. With a copy in each half, every record is at its new slot. */
    private <T> T twice(T ring, IntFunction<T> make) {
        int length = pendingCount();
        T larger = make.apply(2 * length);
        System.arraycopy(ring, 0, larger, 0, length);
        System.arraycopy(ring, 0, larger, length, length);
        return larger;
    }

    private int slot(long number) {
        return (int) number & (positions.length - 1);
    }

    void declare(Source.Split split) {
        next = Math.max(next, split.next().position());
        caughtUp = split.caughtUp();
        String latest = declared.isEmpty() ? cursor : declared.getLast().cursor();
        if (!split.next().cursor().equals(latest)) {
            if (!declared.isEmpty()
                    && declared.getLast().position() == split.next().position()) {
                declared.removeLast();
            }
            declared.add(split.next());
        }
    }

    void caughtUp(boolean isCaughtUp) {
        caughtUp = isCaughtUp;
    }

    /** Takes the ack of this many records in a row. */
    void done(long first, int count) {
        for (long number = first; number < first + count; number++) {
            done[slot(number)] = true;
        }
        while (firstPending < readCount && done[slot(firstPending)]) {
            firstPending++;
        }
    }

    private long ackedPrefix() {
        return pendingCount() == 0 ? next : positions[slot(firstPending)];
    }

    /** Where to resume after a restart. */
    Source.Offset offset() {
        long prefix = ackedPrefix();
        while (!declared.isEmpty() && declared.getFirst().position() <= prefix) {
            cursor = declared.removeFirst().cursor();
        }
        return new Source.Offset(prefix, cursor);
    }

    /**
     * If the acked prefix has not moved for a second while records are in flight, the split is stuck, and is reported as
     * BEHIND.
     */
    ProgressMark.Split mark(long now) {
        long prefix = ackedPrefix();
        if (prefix != markedPrefix || pendingCount() == 0) {
            markedPrefix = prefix;
            movedAt = now;
        }
        ProgressMark.Activity ifCaughtUp =
                pendingCount() == 0 ? ProgressMark.Activity.QUIET : ProgressMark.Activity.FLOWING;
        return new ProgressMark.Split(
                id, prefix, caughtUp && now - movedAt < 1_000 ? ifCaughtUp : ProgressMark.Activity.BEHIND);
    }
}
