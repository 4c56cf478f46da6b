package dev.isobar.engine.host;

import dev.isobar.api.Source;
import java.util.ArrayDeque;
import java.util.Deque;

/** How far one task has read a split, and how much of that is acked. */
final class SplitReading {
    /** A record that has been read. */
    static final class Pending {
        final SplitReading split;
        final long position;
        private boolean done;

        private Pending(SplitReading split, long position) {
            this.split = split;
            this.position = position;
        }
    }

    private final long id;
    private final Deque<Pending> pending = new ArrayDeque<>();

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
        return pending.size();
    }

    Pending read(long position) {
        Pending record = new Pending(this, position);
        pending.add(record);
        next = position + 1;
        caughtUp = false;
        return record;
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

    void done(Pending record) {
        record.done = true;
        while (!pending.isEmpty() && pending.getFirst().done) {
            pending.removeFirst();
        }
    }

    private long ackedPrefix() {
        return pending.isEmpty() ? next : pending.getFirst().position;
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
        if (prefix != markedPrefix || pending.isEmpty()) {
            markedPrefix = prefix;
            movedAt = now;
        }
        ProgressMark.Activity ifCaughtUp =
                pending.isEmpty() ? ProgressMark.Activity.QUIET : ProgressMark.Activity.FLOWING;
        return new ProgressMark.Split(
                id, prefix, caughtUp && now - movedAt < 1_000 ? ifCaughtUp : ProgressMark.Activity.BEHIND);
    }
}
