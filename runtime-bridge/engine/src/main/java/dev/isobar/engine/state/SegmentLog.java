package dev.isobar.engine.state;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.StateStore;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/**
 * How keyed entries are checkpointed: as a log of changes, so that a checkpoint is one write to the store however many keys it
 * has. A change is its length, a table's name, a key group, a key and, unless it is a removal, a value.
 *
 * <p>The log is a row of numbered segments, which are written once, and then a tail of small entries. The tail becomes a
 * segment when it is large enough. Once the log is twice as large as the state, it is compacted as the task goes on: each new
 * segment also gets a copy of some live entries, and when all are copied the older segments are deleted.
 */
final class SegmentLog {
    /** About what a change has before its key group. */
    static final int CHANGE_OVERHEAD = 2;

    /** Holds the number of the first segment, and that of the one after the last. */
    private static final String RANGE = State.UNTABLED + "segments";

    private static final String TAIL = State.UNTABLED + "tail ";
    private static final int SMALLEST_SEGMENT = 64 << 10;
    private static final int LARGEST_SEGMENT = 1 << 20;
    private static final int SEGMENTS_PER_READ = 16;
    private static final long NOT_COMPACTING = -1;

    /** The entries that the log must keep. */
    interface LiveEntries {
        long bytes();

        void beginCopy();

        /** Writes further entries as changes, until {@code into} has this size. Returns whether all are written. */
        boolean copyMore(Packer into, int size);
    }

    /** Takes a change, from its key group on. */
    interface Replay {
        void take(String table, Unpacker change) throws IOException;
    }

    private final Packer tail = new Packer();
    private int tailEntries;
    private long first;
    private long next;
    private long storedBytes;
    private long compactingFrom = NOT_COMPACTING;
    private long bytesBeforeCompacting;

    /** Writes the start of a change that has this many bytes from its key group on. */
    static Packer beginChange(Packer into, String table, int length) {
        return into.count(length).text(table);
    }

    /** Replays a checkpoint's log in its order, and goes on from its end. */
    void restore(Map<String, byte[]> checkpoint, Segments segments, Replay replay) throws IOException {
        readRange(checkpoint);
        for (long from = first; from < next; from += SEGMENTS_PER_READ) {
            List<String> ids = LongStream.range(from, Math.min(next, from + SEGMENTS_PER_READ))
                    .mapToObj(SegmentLog::idOf)
                    .toList();
            Map<String, byte[]> read = segments.read(ids);
            for (String id : ids) {
                byte[] segment = requireNonNull(read.get(id), id);
                storedBytes += segment.length;
                replay(new Unpacker(segment), replay);
            }
        }
        for (byte[] changes; (changes = checkpoint.get(TAIL + tailEntries)) != null; tailEntries++) {
            tail.append(changes, 0, changes.length);
        }
        replay(tail.unpacker(), replay);
    }

    private void readRange(Map<String, byte[]> checkpoint) {
        byte[] range = checkpoint.get(RANGE);
        if (range != null) {
            Unpacker numbers = new Unpacker(range);
            first = numbers.count();
            next = numbers.count();
        }
    }

    private static void replay(Unpacker changes, Replay replay) throws IOException {
        while (changes.hasMore()) {
            int length = changes.length();
            replay.take(changes.text(), changes.slice(length));
        }
    }

    /** Appends the changes of some key groups in an earlier checkpoint's log to the log of a new checkpoint. */
    static void inherit(
            Map<String, byte[]> earlier,
            Segments segments,
            KeyGroups groups,
            Map<String, byte[]> into,
            Segments.Writer writer)
            throws IOException {
        SegmentLog heir = new SegmentLog();
        heir.readRange(into);
        Packer kept = new Packer();
        new SegmentLog().restore(earlier, segments, (table, change) -> {
            int start = kept.size();
            change.copyTo(beginChange(kept, table, change.remaining()));
            if (!groups.contains(change.length())) {
                kept.truncate(start);
            } else if (kept.size() >= LARGEST_SEGMENT) {
                writer.write(idOf(heir.next++), kept.toArray());
                kept.truncate(0);
            }
        });
        if (kept.size() > 0) {
            writer.write(idOf(heir.next++), kept.toArray());
        }
        if (heir.next > 0) {
            into.put(RANGE, heir.range());
        }
    }

    /** Adds the changes to a checkpoint. */
    void append(Packer changes, LiveEntries live, StateStore.Changes checkpoint) {
        if (changes.size() == 0) {
            return;
        }
        tail.append(changes);
        if (tail.size() < SMALLEST_SEGMENT) {
            checkpoint.written().put(TAIL + tailEntries++, changes.toArray());
            return;
        }
        for (; tailEntries > 0; tailEntries--) {
            checkpoint.removed().add(TAIL + (tailEntries - 1));
        }
        if (compactingFrom == NOT_COMPACTING && storedBytes > 2 * live.bytes() + SMALLEST_SEGMENT) {
            compactingFrom = next;
            bytesBeforeCompacting = storedBytes;
            live.beginCopy();
        }
        if (compactingFrom != NOT_COMPACTING && live.copyMore(tail, 2 * tail.size())) {
            for (; first < compactingFrom; first++) {
                checkpoint.removed().add(idOf(first));
            }
            storedBytes -= bytesBeforeCompacting;
            compactingFrom = NOT_COMPACTING;
        }
        writeTail(checkpoint);
        checkpoint.written().put(RANGE, range());
    }

    private void writeTail(StateStore.Changes checkpoint) {
        byte[] all = tail.toArray();
        Unpacker changes = new Unpacker(all);
        for (int start = 0; start < all.length; start = changes.position()) {
            if (all.length - start <= LARGEST_SEGMENT) {
                changes.skip(all.length - start);
            }
            while (changes.hasMore() && changes.position() - start < LARGEST_SEGMENT) {
                int length = changes.length();
                String unusedTable = changes.text();
                changes.skip(length);
            }
            boolean isAll = changes.position() - start == all.length;
            checkpoint.written().put(idOf(next++), isAll ? all : Arrays.copyOfRange(all, start, changes.position()));
        }
        storedBytes += all.length;
        tail.clear();
    }

    private byte[] range() {
        return new Packer().count(first).count(next).toArray();
    }

    private static String idOf(long segment) {
        return StateStore.BULK + segment;
    }
}
