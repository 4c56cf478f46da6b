package dev.isobar.engine.window;

import dev.isobar.api.Bytes;
import dev.isobar.engine.state.HashCounts;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.KeyedRows;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import dev.isobar.engine.state.Unpacker;
import java.util.ArrayList;
import java.util.List;

/**
 * The rows of one window of a {@link WindowJoin}, as {@link KeyedRows} in the order of their arrival, each flagged if it is of
 * the first input. Each checkpoint adds one chunk of them to the state.
 */
final class JoinedRows {
    /** A larger window is read in parts, since rows take several times as much room once they are read. */
    private static final int ROWS_PER_PART = 200_000;

    private static final int MOST_PARTS = 16;

    // For an estimate of the heap that the rows need beside their chunks, at the most. All rows of a key are read at
    // once.
    private static final int KEY_BYTES = 80;
    private static final int ROW_BYTES = 24;
    private static final int READ_ROW_BYTES = 400;
    private static final int ROWS_OF_A_LARGE_KEY = 10_000;

    private static final long ONE_FIRST = 1L << 32;

    /** Chooses rows before they are decoded. */
    interface Wanted {
        boolean test(long keyHash, boolean isFirst);
    }

    interface Reader {
        void take(long keyHash, boolean isFirst, List<?> kept);
    }

    private final long end;
    private final KeyGroups groups;
    private final State state;
    private final StateTable table;

    private final List<StateTable.Entry> chunks = new ArrayList<>();

    private final Packer unsaved = new Packer();

    private final Packer row = new Packer();

    /** By a key's hash: how many rows of the first input it has, in the high half, and how many of the second. */
    private final HashCounts sizes;

    private long nextNumber;
    private long rows;
    private long mostOfAKey;
    private long reserved;
    private long readChangedAt;

    JoinedRows(long end, KeyGroups groups, State state, StateTable table, int expectedKeys) {
        this.end = end;
        this.groups = groups;
        this.state = state;
        this.table = table;
        this.sizes = new HashCounts(expectedKeys);
    }

    long end() {
        return end;
    }

    /** Chunks must come in the order of their numbers. */
    void restore(StateTable.Entry chunk) {
        chunks.add(chunk);
        nextNumber = (Long) chunk.key().get(1) + 1;
        KeyedRows.visit(bytesOf(chunk), (keyHash, isFirst, values) -> count(keyHash, isFirst));
    }

    void add(long keyHash, boolean isFirst, List<?> kept) {
        row.truncate(0);
        row.values(kept);
        int before = unsaved.size();
        KeyedRows.add(unsaved, keyHash, isFirst, row);
        reserve(StateTable.bytesOfValue(unsaved.size() - before));
        count(keyHash, isFirst);
    }

    private void count(long keyHash, boolean isFirst) {
        long size = sizes.add(keyHash, isFirst ? ONE_FIRST : 1);
        long ofKey = firsts(size) + seconds(size);

        rows++;
        mostOfAKey = Math.max(mostOfAKey, ofKey);
        reserve(ROW_BYTES + (ofKey == 1 ? KEY_BYTES : ofKey > ROWS_OF_A_LARGE_KEY ? READ_ROW_BYTES : 0));
    }

    private void reserve(long bytes) {
        reserved += bytes;
        state.reserve(bytes);
    }

    /** Whether the key would have more pairs than this with one more row. */
    boolean wouldExceed(long pairs, long keyHash, boolean isFirst) {
        if (mostOfAKey * (mostOfAKey + 1) <= pairs) {
            return false;
        }
        long size = sizes.get(keyHash) + (isFirst ? ONE_FIRST : 1);
        return firsts(size) * seconds(size) > pairs;
    }

    boolean hasBothSides(long keyHash) {
        long size = sizes.get(keyHash);
        return firsts(size) > 0 && seconds(size) > 0;
    }

    private static long firsts(long size) {
        return size >>> 32;
    }

    private static long seconds(long size) {
        return size & (ONE_FIRST - 1);
    }

    void addKeysTo(HashCounts all) {
        sizes.forEachHash(keyHash -> all.put(keyHash, 1));
    }

    int keyCount() {
        return sizes.size();
    }

    /** A chunk's key is the window's end, its number, and what tells it from the chunks of other tasks. */
    void save() {
        if (unsaved.size() > 0) {
            reserve(-StateTable.bytesOfValue(unsaved.size()));
            chunks.add(table.putRows(List.of(end, nextNumber++, (long) groups.from()), unsaved));
            unsaved.clear();
        } else {
            unsaved.shrink();
        }
    }

    int parts() {
        return (int) Math.min(MOST_PARTS, 1 + rows / ROWS_PER_PART);
    }

    boolean isInPart(long keyHash, int part) {
        return ((keyHash >>> 48) * parts()) >>> 16 == part;
    }

    void read(Wanted wanted, Reader reader) {
        for (StateTable.Entry chunk : chunks) {
            readChangedAt = chunk.changedAt();
            read(bytesOf(chunk), wanted, reader);
        }
        read(unsaved.unpacker(), wanted, reader);
    }

    /** When the row that is being read went into a checkpoint. */
    long readChangedAt() {
        return readChangedAt;
    }

    private static void read(Unpacker rows, Wanted wanted, Reader reader) {
        KeyedRows.visit(rows, (keyHash, isFirst, row) -> {
            if (wanted.test(keyHash, isFirst)) {
                reader.take(keyHash, isFirst, row.values());
            }
        });
    }

    private static Unpacker bytesOf(StateTable.Entry chunk) {
        return new Unpacker(((Bytes) chunk.value().get(0)).toArray());
    }

    void discard() {
        chunks.forEach(chunk -> table.remove(chunk.key()));

        state.reserve(-reserved);
    }
}
