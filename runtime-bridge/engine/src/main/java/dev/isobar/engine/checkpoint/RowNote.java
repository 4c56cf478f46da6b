package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.RecordId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * What the {@link SinkLedger} records about one row of a batch.
 *
 * @param key from {@link UpdateOrder#keyOf}; 0 if the sink is append-only, or the row is stale
 */
record RowNote(
        long split, long position, long branch, long key, long sequence, long order, long fingerprint, int keyGroup) {
    private static final int WIDTH = 8;

    static RowNote of(RecordId id, long key, int keyGroup) {
        return new RowNote(
                id.split(), id.position(), id.branch(), key, id.sequence(), id.order(), id.fingerprint(), keyGroup);
    }

    static List<Object> stored(List<RowNote> notes) {
        List<Object> all = new ArrayList<>(notes.size() * WIDTH);
        for (RowNote note : notes) {
            Collections.addAll(
                    all,
                    note.split,
                    note.position,
                    note.branch,
                    note.key,
                    note.sequence,
                    note.order,
                    note.fingerprint,
                    note.keyGroup);
        }
        return all;
    }

    static List<RowNote> in(List<?> stored) {
        List<RowNote> notes = new ArrayList<>();
        for (int at = 0; at < stored.size(); at += WIDTH) {
            notes.add(new RowNote(
                    (Long) stored.get(at),
                    (Long) stored.get(at + 1),
                    (Long) stored.get(at + 2),
                    (Long) stored.get(at + 3),
                    (Long) stored.get(at + 4),
                    (Long) stored.get(at + 5),
                    (Long) stored.get(at + 6),
                    (Integer) stored.get(at + 7)));
        }
        return notes;
    }
}
