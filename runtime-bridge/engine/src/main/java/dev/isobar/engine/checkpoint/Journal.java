package dev.isobar.engine.checkpoint;

import dev.isobar.api.StateStore;
import dev.isobar.engine.state.State;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * The fingerprints of all rows that a sink task has written since the savepoint. After a rollback they become
 * {@link AlreadyWritten}. The journal is appended to the checkpoint, and is not held in memory.
 */
final class Journal {
    static final String ENTRIES = State.UNTABLED + "journal ";

    /** The entry that replaces a journal that has outgrown {@link #MAX_ROWS}. */
    static final String DROPPED = State.UNTABLED + "no journal";

    /** 50 MB in the store. */
    static final int MAX_ROWS = 5_000_000;

    /** An entry with fewer rows is rewritten with the next batch, so that slow input does not create an entry for each row. */
    private static final int ROWS_PER_ENTRY = 400;

    private final List<String> inherited;
    private Fingerprints open = new Fingerprints();
    private int entries;
    private long rows;
    private boolean changed;
    private boolean dropped;

    Journal(Map<String, byte[]> checkpoint) {
        inherited = checkpoint.keySet().stream()
                .filter(id -> id.startsWith(AlreadyWritten.ENTRIES))
                .toList();
        entries = (int) checkpoint.keySet().stream()
                .filter(id -> id.startsWith(ENTRIES))
                .count();
        dropped = checkpoint.containsKey(DROPPED);
        Fingerprints.visit(checkpoint, ENTRIES, (fingerprint, group) -> rows++);
    }

    void add(long fingerprint, int keyGroup) {
        if (!dropped) {
            open.add(fingerprint, keyGroup);
            rows++;
            changed = true;
        }
    }

    void addTo(StateStore.Changes changes) {
        if (!changed) {
            return;
        }
        changed = false;
        if (rows > MAX_ROWS) {
            dropped = true;
            changes.written().put(DROPPED, new byte[] {1});
            changes.removed().addAll(inherited);
            IntStream.rangeClosed(0, entries).forEach(entry -> changes.removed().add(ENTRIES + entry));
            return;
        }
        changes.written().put(ENTRIES + entries, open.bytes(0, open.size()));
        if (open.size() >= ROWS_PER_ENTRY) {
            entries++;
            open = new Fingerprints();
        }
    }
}
