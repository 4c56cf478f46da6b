package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The order number of the last row that an upsert sink wrote for each key, so that an older update cannot overwrite it. An
 * entry is dropped once its sequence's acked prefix has passed it, because no older update can arrive then.
 */
final class UpdateOrder {
    private final Map<Long, Long> latest = new HashMap<>();
    private final UnackedLog log;
    private final Packer noValue = new Packer();
    private final boolean enabled;

    UpdateOrder(State state, Upstream upstream, Environment environment) {
        this.enabled = upstream.sendsMarks();
        this.log = new UnackedLog(state, "updates", upstream, environment, new UnackedLog.Index() {
            @Override
            public void added(long sequence, long order, long key, UnackedLog.Chunk chunk, long address) {
                latest.merge(key, order, Math::max);
            }

            @Override
            public void dropped(long sequence, long before, List<UnackedLog.Chunk> chunks) {
                chunks.forEach(chunk -> chunk.visit((order, key, address) -> latest.remove(key, order)));
            }
        });
        log.restore((sequence, order, key, none) -> append(sequence, order, key));
    }

    /** A hash of the upsert key and the record's sequence, or 0 if the record has no sequence, or is left to {@link RedrivenRows}. */
    static long keyOf(List<?> key, RecordId id) {
        return id.sequence() == 0 || id.isOrderedAsRedriven() ? 0 : Hashes.combine(id.sequence(), Hashes.of(key)) | 1;
    }

    long latest(long key) {
        return latest.getOrDefault(key, Long.MIN_VALUE);
    }

    void add(long sequence, long order, long key) {
        if (enabled) {
            append(sequence, order, key);
        }
    }

    private void append(long sequence, long order, long key) {
        log.add(sequence, order, key, noValue, Long.MAX_VALUE);
    }

    void advance(Upstream.Progress card, long now) {
        log.advance(card, now);
    }

    void save() {
        log.save();
    }
}
