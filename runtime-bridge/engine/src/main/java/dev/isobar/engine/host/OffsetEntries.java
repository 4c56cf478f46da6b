package dev.isobar.engine.host;

import dev.isobar.api.Source;
import dev.isobar.engine.deployment.Checkpoints;
import dev.isobar.engine.state.Codec;
import dev.isobar.engine.state.State;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The checkpoint of one source task.
 *
 * @param offsets where to resume, by split
 * @param starts where this run began each split that its parent had no offset for. A rollback returns to these
 * @param finished whether the task has nothing left to read
 */
record OffsetEntries(Map<String, Source.Offset> offsets, Map<String, Source.Offset> starts, boolean finished) {
    private static final String OFFSETS = State.UNTABLED + "offsets";
    private static final String STARTS = State.UNTABLED + "starts";

    static OffsetEntries in(Map<String, byte[]> entries) {
        return new OffsetEntries(
                decode(entries.get(OFFSETS)), decode(entries.get(STARTS)), entries.containsKey(Checkpoints.FINISHED));
    }

    /** The next checkpoint. A split's first saved offset is its start, because it is saved before any record is read. */
    OffsetEntries next(Map<String, Source.Offset> reached, boolean ended) {
        Map<String, Source.Offset> begun = new HashMap<>(reached);
        begun.keySet().removeAll(offsets.keySet());
        begun.putAll(starts);
        return new OffsetEntries(reached, begun, ended);
    }

    Map<String, byte[]> entries() {
        Map<String, byte[]> entries = new HashMap<>(Map.of(OFFSETS, encode(offsets), STARTS, encode(starts)));
        if (finished) {
            entries.put(Checkpoints.FINISHED, new byte[] {1});
        }
        return entries;
    }

    private static byte[] encode(Map<String, Source.Offset> offsets) {
        List<Object> values = new ArrayList<>();
        offsets.forEach((split, offset) -> Collections.addAll(values, split, offset.position(), offset.cursor()));
        return Codec.encode(new byte[0], values);
    }

    private static Map<String, Source.Offset> decode(byte @Nullable [] stored) {
        Map<String, Source.Offset> offsets = new HashMap<>();
        List<?> values = stored == null ? List.of() : Codec.decode(ByteBuffer.wrap(stored));
        for (int i = 0; i < values.size(); i += 3) {
            offsets.put(
                    (String) values.get(i), new Source.Offset((Long) values.get(i + 1), (String) values.get(i + 2)));
        }
        return offsets;
    }
}
