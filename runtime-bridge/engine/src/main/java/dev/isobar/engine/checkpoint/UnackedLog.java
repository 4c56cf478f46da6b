package dev.isobar.engine.checkpoint;

import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A checkpointed log of values about records, each kept until its split's acked prefix has passed it. Each checkpoint adds
 * one entry for each split, however many records the batch has.
 */
final class UnackedLog {
    /**
     * A split that no mark has listed for this long is dropped. For example, a source without positions has a new split
     * after each restart.
     */
    private static final long RETIRED_AFTER_MILLIS = Duration.ofHours(1).toMillis();

    /** An in-memory index of the log, told of each value that is added, restored or dropped. */
    interface Index {
        void add(long split, long position, long name, List<?> value);

        void remove(long split, long position, long name);
    }

    /** Each logged value takes three items: its position, its name and the value itself. */
    private static final int WIDTH = 3;

    private record Saved(StateTable.Entry entry, long highest) {
        static Saved of(StateTable.Entry entry) {
            long highest = Long.MIN_VALUE;
            for (int i = 0; i < entry.value().size(); i += WIDTH) {
                highest = Math.max(highest, (Long) entry.value().get(i));
            }
            return new Saved(entry, highest);
        }
    }

    private static final class Split {
        private final long id;
        private final List<Saved> saved = new ArrayList<>();
        private List<Object> unsaved = new ArrayList<>();
        private long ackedPrefix;
        private OptionalLong listedAt = OptionalLong.empty();

        Split(long id, long ackedPrefix) {
            this.id = id;
            this.ackedPrefix = ackedPrefix;
        }
    }

    private final StateTable prefixes;
    private final StateTable values;
    private final Index index;
    private final Upstream upstream;
    private final Environment environment;
    private final Map<Long, Split> splits = new HashMap<>();
    private @Nullable Split latest;
    private long reviewedAt;

    UnackedLog(State state, String name, Upstream upstream, Environment environment, Index index) {
        this.prefixes = state.table(name + " prefixes");
        this.values = state.table(name);
        this.index = index;
        this.upstream = upstream;
        this.environment = environment;
        prefixes.entries().forEach(prefix -> split((Long) prefix.key().get(0)));
        for (StateTable.Entry entry : values.entries()) {
            Split split = split((Long) entry.key().get(0));
            List<?> all = entry.value();
            for (int i = 0; i < all.size(); i += WIDTH) {
                index.add(split.id, (Long) all.get(i), (Long) all.get(i + 1), (List<?>) all.get(i + 2));
            }
            split.saved.add(Saved.of(entry));
        }
    }

    long ackedPrefix(long split) {
        return split(split).ackedPrefix;
    }

    void add(long split, long position, long name, List<?> value) {
        List<Object> unsaved = split(split).unsaved;
        unsaved.add(position);
        unsaved.add(name);
        unsaved.add(value);
        index.add(split, position, name, value);
    }

    /** Drops the values that are before the saved prefixes in this card's marks. */
    void advance(Upstream.Progress card, long now) {
        for (ProgressMark.Split mark : card.splits().values()) {
            Split split = split(mark.id());
            split.listedAt = OptionalLong.of(now);
            if (mark.savedPrefix() > split.ackedPrefix) {
                split.ackedPrefix = mark.savedPrefix();
                if (drop(split, split.ackedPrefix)) {
                    prefixes.put(List.of(split.id), List.of(split.ackedPrefix));
                }
            }
        }
        if (upstream.isKnown() && now - reviewedAt >= RETIRED_AFTER_MILLIS / 4) {
            reviewedAt = now;
            retire(upstream.splits().map(ProgressMark.Split::id).collect(Collectors.toSet()), now);
        }
    }

    private void retire(Set<Long> listed, long now) {
        for (Split split : List.copyOf(splits.values())) {
            if (listed.contains(split.id) || SplitKind.REDRIVE.has(split.id) || split.listedAt.isEmpty()) {
                split.listedAt = OptionalLong.of(now);
            } else if (now - split.listedAt.getAsLong() >= RETIRED_AFTER_MILLIS) {
                drop(split, ProgressMark.ENDED);
                prefixes.remove(List.of(split.id));
                splits.remove(split.id);
                latest = null;
            }
        }
    }

    private boolean drop(Split split, long before) {
        save(split);
        for (Saved saved : split.saved) {
            if (saved.highest() < before) {
                List<?> all = saved.entry().value();
                for (int i = 0; i < all.size(); i += WIDTH) {
                    index.remove(split.id, (Long) all.get(i), (Long) all.get(i + 1));
                }
                values.remove(saved.entry().key());
            }
        }
        return split.saved.removeIf(saved -> saved.highest() < before);
    }

    /** Moves the added values into the state, for the next checkpoint. */
    void save() {
        splits.values().forEach(this::save);
    }

    /** The entry's key is random, so that keys do not collide when one task inherits from several. */
    private void save(Split split) {
        if (!split.unsaved.isEmpty()) {
            split.saved.add(Saved.of(values.put(List.of(split.id, environment.random()), split.unsaved)));
            split.unsaved = new ArrayList<>();
        }
    }

    private Split split(long id) {
        if (latest == null || latest.id != id) {
            latest = splits.computeIfAbsent(id, unused -> new Split(id, prefixes.number(List.of(id), Long.MIN_VALUE)));
        }
        return latest;
    }
}
