package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.State;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Knows which records a task has already applied, and the output of each. It is checkpointed atomically with the state. It
 * needs entries only for records past their split's acked prefix: an earlier record was fully acked, so it has been applied
 * here and its output has arrived.
 */
final class ReplayFilter {
    /** Has its own equals and hashCode, because the generated ones are several times slower until C2 has compiled them. */
    private record Id(long split, long position, long branch) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Id id && position == id.position && branch == id.branch && split == id.split;
        }

        @Override
        public int hashCode() {
            return Long.hashCode(split ^ position ^ branch);
        }
    }

    private final Map<Id, List<?>> outputs = new HashMap<>();
    private final UnackedLog log;
    private final boolean enabled;

    /** The filter is disabled if no upstream card sends marks, because without marks it could never drop an entry. */
    ReplayFilter(State state, Upstream upstream, Environment environment) {
        this.enabled = upstream.sendsMarks();
        this.log = new UnackedLog(state, "replays", upstream, environment, new UnackedLog.Index() {
            @Override
            public void add(long split, long position, long branch, List<?> recorded) {
                outputs.put(new Id(split, position, branch), recorded);
            }

            @Override
            public void remove(long split, long position, long branch) {
                outputs.remove(new Id(split, position, branch));
            }
        });
    }

    /** The output that this record gave before, or null if the record is new. */
    @Nullable
    RecordedOutput outputOf(RecordId id) {
        if (!enabled || !id.isIdentified()) {
            return null;
        }
        if (id.position() < log.ackedPrefix(id.split())) {
            return RecordedOutput.NONE;
        }
        List<?> stored = outputs.get(new Id(id.split(), id.position(), id.branch()));
        return stored == null ? null : new RecordedOutput(stored);
    }

    void add(RecordId id, RecordedOutput recorded) {
        add(id.split(), id.position(), id.branch(), recorded);
    }

    void add(long split, long position, long branch, RecordedOutput recorded) {
        if (enabled && split != 0) {
            log.add(split, position, branch, recorded.stored());
        }
    }

    /** The least order among the results that may still be replayed. */
    OptionalLong leastOrder() {
        return outputs.values().stream()
                .flatMapToLong(stored -> new RecordedOutput(stored).leastOrder().stream())
                .min();
    }

    void advance(Upstream.Progress card, long now) {
        log.advance(card, now);
    }

    void save() {
        log.save();
    }
}
