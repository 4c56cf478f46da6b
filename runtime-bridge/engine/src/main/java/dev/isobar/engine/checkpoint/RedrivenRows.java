package dev.isobar.engine.checkpoint;

import dev.isobar.api.Sink;
import dev.isobar.components.probe.protocol.DeadLetter;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Keeps a re-driven record from replacing a newer row of an upsert sink. {@link UpdateOrder} has long forgotten what was
 * written around its time, so it may write only a key that has no row, or whose row is that of an earlier re-driven record.
 * If the user lets it overwrite, it is refused only where the row is known to be newer.
 */
final class RedrivenRows {
    static final String REASON = DeadLetter.ROW_EXISTS;

    /** By a key's hash, the source and line of the re-driven record that wrote it. Any other row for the key removes that. */
    private final StateTable written;

    private final ReplayFilter filter;

    RedrivenRows(State state, ReplayFilter filter) {
        this.written = state.table("redriven");
        this.filter = filter;
    }

    /** The rows of a batch that must be rejected. Call it before the batch is written. */
    List<SinkBatch.Input> unsafeAmong(List<SinkBatch.Input> rows, List<String> upsertKey, Sink.Writer writer)
            throws IOException {
        if (written.size() == 0 && rows.stream().noneMatch(input -> input.id().isOrderedAsRedriven())) {
            return List.of();
        }
        Set<Long> renewed = new HashSet<>();
        for (SinkBatch.Input input : rows) {
            if (!input.id().isOrderedAsRedriven() && filter.outputOf(input.id()) == null) {
                long key = Hashes.of(input.row().select(upsertKey));
                renewed.add(key);
                written.remove(List.of(key));
            }
        }
        List<SinkBatch.Input> unsafe = new ArrayList<>();
        for (SinkBatch.Input input : rows) {
            RecordId id = input.id();
            if (id.isOrderedAsRedriven() && filter.outputOf(id) == null) {
                List<?> parts = input.row().select(upsertKey);
                long key = Hashes.of(parts);
                String source = id.result() == null ? id.origin().source() : "";
                long line = id.result() == null ? id.origin().line() : id.order();
                List<?> last = written.get(List.of(key));
                RecordId.Redrive redrive = id.redrive();
                boolean overwrites = redrive != null && redrive.overwrites();
                if (renewed.contains(key)
                        || ((last != null && last.get(0).equals(source))
                                ? (Long) last.get(1) > line
                                : !overwrites && (last != null || writer.mayHave(input.row())))) {
                    unsafe.add(input);
                } else {
                    written.put(KeyGroups.ofKey(parts), List.of(key), List.of(source, line));
                }
            }
        }
        return unsafe;
    }
}
