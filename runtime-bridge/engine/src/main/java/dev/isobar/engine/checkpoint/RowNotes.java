package dev.isobar.engine.checkpoint;

import dev.isobar.api.Bytes;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.Unpacker;
import java.util.List;

/** What the {@link SinkLedger} records about the rows of a batch, in the checkpoint's format. */
final class RowNotes {
    /** In place of a key group, where the row's fingerprint is of no use. */
    static final int NO_JOURNAL = -1;

    // Which parts follow a note's position.
    private static final int SPLIT = 1;
    private static final int BRANCH = 2;
    private static final int KEY = 4;
    private static final int FINGERPRINT = 8;

    /** Takes the parts of each note. */
    interface Reader {
        void row(long split, long position, long branch);

        /** Only for a row of an upsert sink that is not stale. */
        void update(long sequence, long order, long key);

        /** Only where a journal is kept. */
        void fingerprint(long fingerprint, int keyGroup);
    }

    private final Packer notes = new Packer();
    private long split;
    private long position;

    /** {@code key} is from {@link UpdateOrder#keyOf}, or 0 if the sink is append-only or the row is stale. */
    void add(RecordId id, long key, int keyGroup) {
        notes.signed(id.position() - position)
                .count((id.split() == split ? 0 : SPLIT)
                        | (id.branch() == 0 ? 0 : BRANCH)
                        | (key == 0 ? 0 : KEY)
                        | (keyGroup == NO_JOURNAL ? 0 : FINGERPRINT));
        if (id.split() != split) {
            notes.hash(id.split());
        }
        if (id.branch() != 0) {
            notes.hash(id.branch());
        }
        if (key != 0) {
            notes.hash(id.sequence()).hash(id.order()).hash(key);
        }
        if (keyGroup != NO_JOURNAL) {
            notes.hash(id.fingerprint()).count(keyGroup);
        }
        split = id.split();
        position = id.position();
    }

    Bytes stored() {
        return Bytes.of(notes.toArray());
    }

    /** Reads what {@link #stored} gave. */
    static void read(Object stored, Reader reader) {
        if (!(stored instanceof Bytes bytes)) {
            readFormat1((List<?>) stored, reader);
            return;
        }
        long split = 0;
        long position = 0;
        for (Unpacker in = new Unpacker(bytes.toArray()); in.hasMore(); ) {
            position += in.signed();
            int parts = in.length();
            split = (parts & SPLIT) == 0 ? split : in.hash();
            reader.row(split, position, (parts & BRANCH) == 0 ? 0 : in.hash());
            if ((parts & KEY) != 0) {
                reader.update(in.hash(), in.hash(), in.hash());
            }
            if ((parts & FINGERPRINT) != 0) {
                reader.fingerprint(in.hash(), in.length());
            }
        }
    }

    /** Format 1 lists each row's split, position, branch, key, sequence, order, fingerprint and key group. */
    private static void readFormat1(List<?> stored, Reader reader) {
        for (int at = 0; at < stored.size(); at += 8) {
            reader.row((Long) stored.get(at), (Long) stored.get(at + 1), (Long) stored.get(at + 2));
            if ((Long) stored.get(at + 3) != 0) {
                reader.update((Long) stored.get(at + 4), (Long) stored.get(at + 5), (Long) stored.get(at + 3));
            }
            reader.fingerprint((Long) stored.get(at + 6), (Integer) stored.get(at + 7));
        }
    }
}
