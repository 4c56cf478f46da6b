package dev.isobar.engine.checkpoint;

import dev.isobar.api.Bytes;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.Unpacker;
import java.util.ArrayList;
import java.util.List;

/**
 * What the {@link SinkLedger} records about one row of a batch.
 *
 * @param key from {@link UpdateOrder#keyOf}; 0 if the sink is append-only, or the row is stale
 * @param keyGroup {@link #NO_JOURNAL} where the row's fingerprint is of no use
 */
record RowNote(
        long split, long position, long branch, long key, long sequence, long order, long fingerprint, int keyGroup) {
    static final int NO_JOURNAL = -1;

    // Which parts follow a note's position.
    private static final int SPLIT = 1;
    private static final int BRANCH = 2;
    private static final int KEY = 4;
    private static final int FINGERPRINT = 8;

    static RowNote of(RecordId id, long key, int keyGroup) {
        long fingerprint = keyGroup == NO_JOURNAL ? 0 : id.fingerprint();
        return new RowNote(
                id.split(), id.position(), id.branch(), key, id.sequence(), id.order(), fingerprint, keyGroup);
    }

    static Bytes stored(List<RowNote> notes) {
        Packer out = new Packer();
        long split = 0;
        long position = 0;
        for (RowNote note : notes) {
            out.signed(note.position - position)
                    .count((note.split == split ? 0 : SPLIT)
                            | (note.branch == 0 ? 0 : BRANCH)
                            | (note.key == 0 ? 0 : KEY)
                            | (note.keyGroup == NO_JOURNAL ? 0 : FINGERPRINT));
            if (note.split != split) {
                out.hash(note.split);
            }
            if (note.branch != 0) {
                out.hash(note.branch);
            }
            if (note.key != 0) {
                out.hash(note.key).hash(note.sequence).hash(note.order);
            }
            if (note.keyGroup != NO_JOURNAL) {
                out.hash(note.fingerprint).count(note.keyGroup);
            }
            split = note.split;
            position = note.position;
        }
        return Bytes.of(out.toArray());
    }

    static List<RowNote> in(Object stored) {
        if (!(stored instanceof Bytes bytes)) {
            return ofFormat1((List<?>) stored);
        }
        List<RowNote> notes = new ArrayList<>();
        long split = 0;
        long position = 0;
        for (Unpacker in = new Unpacker(bytes.toArray()); in.hasMore(); ) {
            position += in.signed();
            int parts = in.length();
            split = (parts & SPLIT) == 0 ? split : in.hash();
            boolean hasKey = (parts & KEY) != 0;
            boolean hasFingerprint = (parts & FINGERPRINT) != 0;
            notes.add(new RowNote(
                    split,
                    position,
                    (parts & BRANCH) == 0 ? 0 : in.hash(),
                    hasKey ? in.hash() : 0,
                    hasKey ? in.hash() : 0,
                    hasKey ? in.hash() : 0,
                    hasFingerprint ? in.hash() : 0,
                    hasFingerprint ? in.length() : NO_JOURNAL));
        }
        return notes;
    }

    /** Format 1 lists all eight parts of each note. */
    private static List<RowNote> ofFormat1(List<?> stored) {
        List<RowNote> notes = new ArrayList<>();
        for (int at = 0; at < stored.size(); at += 8) {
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
