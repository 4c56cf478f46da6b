package dev.isobar.engine.checkpoint;

import dev.isobar.api.Row;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.TupleRecords;
import dev.isobar.engine.state.HashCounts;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToIntFunction;
import org.apache.storm.tuple.Tuple;

/**
 * The plan for one batch: which rows to write, and what to record in the ledger. Planning has no side effects, so it can be
 * repeated after a failure.
 */
final class SinkBatch {
    /** One record of a tuple. */
    record Input(TupleRecords records, int index, Row row, RecordId id) {
        static Input of(TupleRecords records, int index) {
            return new Input(records, index, records.row(index), records.id(index));
        }

        Tuple tuple() {
            return records.tuple();
        }
    }

    private final List<Input> toWrite;
    private final RowNotes notes = new RowNotes();

    /**
     * Leaves out replays, updates older than their key's latest, and rows already written before a rollback. Every row
     * except a replay gets a note, so that the skipped rows are also recognised if they are replayed.
     */
    SinkBatch(List<Input> inputs, SinkLedger ledger, Optional<List<String>> upsertKey, ToIntFunction<Input> keyGroup) {

        toWrite = new ArrayList<>(inputs.size());

        HashCounts taken = mayRepeat(inputs) ? new HashCounts(inputs.size()) : null;
        Map<Long, Long> latest = new HashMap<>();
        Map<Long, Integer> skipped = new HashMap<>();
        for (Input input : inputs) {
            RecordId id = input.id();
            if (ledger.filter().outputOf(id) != null
                    || (taken != null && id.isIdentified() && taken.add(id.hash(), 1) > 1)) {
                continue;
            }
            long key = upsertKey.isPresent() ? UpdateOrder.keyOf(input.row().select(upsertKey.get()), id) : 0;
            boolean stale = key != 0
                    && id.order() < latest.getOrDefault(key, ledger.updates().latest(key));
            int written = ledger.alreadyWritten().count(id);
            if (!stale && (written == 0 || skipped.merge(id.fingerprint(), 1, Integer::sum) > written)) {
                toWrite.add(input);
                if (key != 0) {
                    latest.put(key, id.order());
                }
            }
            notes.add(id, stale ? 0 : key, ledger.keepsJournal() ? keyGroup.applyAsInt(input) : RowNotes.NO_JOURNAL);
        }
    }

    /** False if no two records share a bit. Those with neighbouring positions do not, so that is usual. */
    private static boolean mayRepeat(List<Input> inputs) {
        BitSet seen = new BitSet(16 * inputs.size());
        int mask = Integer.highestOneBit(16 * inputs.size()) - 1;
        for (Input input : inputs) {
            int bit = (int) (input.id().position()
                            + input.id().branch()
                            + input.id().split())
                    & mask;
            if (seen.get(bit)) {
                return true;
            }
            seen.set(bit);
        }
        return false;
    }

    List<Input> toWrite() {
        return toWrite;
    }

    List<Row> rows() {
        List<Row> rows = new ArrayList<>(toWrite.size());
        toWrite.forEach(input -> rows.add(input.row()));
        return rows;
    }

    RowNotes notes() {
        return notes;
    }
}
