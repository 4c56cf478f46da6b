package dev.isobar.engine.checkpoint;

import dev.isobar.api.Row;
import dev.isobar.engine.host.RecordId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;
import org.apache.storm.tuple.Tuple;

/**
 * The plan for one batch: which rows to write, and what to record in the ledger. Planning has no side effects, so it can be
 * repeated after a failure.
 */
final class SinkBatch {
    /** A data tuple, with its row and record id. */
    record Input(Tuple tuple, Row row, RecordId id) {}

    private final List<Input> toWrite = new ArrayList<>();
    private final List<RowNote> notes = new ArrayList<>();

    /**
     * Leaves out replays, updates older than their key's latest, and rows already written before a rollback. Every row
     * except a replay gets a {@link RowNote}, so that the skipped rows are also recognised if they are replayed.
     */
    SinkBatch(List<Input> inputs, SinkLedger ledger, Optional<List<String>> upsertKey, ToIntFunction<Input> keyGroup) {

        Set<Long> taken = new HashSet<>();
        Map<Long, Long> latest = new HashMap<>();
        Map<Long, Integer> skipped = new HashMap<>();
        for (Input input : inputs) {
            RecordId id = input.id();
            if (ledger.filter().outputOf(id) != null || (id.isIdentified() && !taken.add(id.hash()))) {
                continue;
            }
            long key = upsertKey.isPresent() ? UpdateOrder.keyOf(input.row().select(upsertKey.get()), id) : 0;
            boolean stale = key != 0
                    && id.order() < latest.getOrDefault(key, ledger.updates().latest(key));
            int written = ledger.alreadyWritten().count(id.fingerprint());
            if (!stale && (written == 0 || skipped.merge(id.fingerprint(), 1, Integer::sum) > written)) {
                toWrite.add(input);
                if (key != 0) {
                    latest.put(key, id.order());
                }
            }
            notes.add(RowNote.of(id, stale ? 0 : key, keyGroup.applyAsInt(input)));
        }
    }

    List<Input> toWrite() {
        return toWrite;
    }

    List<Row> rows() {
        return toWrite.stream().map(Input::row).toList();
    }

    List<RowNote> notes() {
        return notes;
    }
}
