package dev.isobar.engine.checkpoint;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Bytes;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.host.Environment;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.state.Packer;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import dev.isobar.engine.state.Unpacker;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A checkpointed log of values about records, each kept until its split's acked prefix has passed it. Each checkpoint adds one
 * entry for each split, however many records the batch has.
 */
final class UnackedLog {
    /** A split that no mark has listed for this long is dropped. For example, a source without positions has a new split after each restart. */
    private static final long RETIRED_AFTER_MILLIS = Duration.ofHours(1).toMillis();

    /** An in-memory index of the log. */
    interface Index {
        /** For each record that is added or restored. The address of its value is 0 if that is empty. */
        void added(long split, long position, long name, Chunk chunk, long address);

        /** The records before this position are no longer needed. The chunks have only such records. */
        void dropped(long split, long before, List<Chunk> chunks);
    }

    /** Takes a record of a {@link Chunk}, and the address of its value, or 0 if that is empty. */
    interface Visitor {
        void visit(long position, long name, long address);
    }

    /** Adds a record of format 1 to the log again. */
    interface Migration {
        void add(long split, long position, long name, List<?> value);
    }

    /** The records of one split in one checkpoint: for each its position, as a step from the last, its name and its value. */
    static final class Chunk {
        private final int number;
        private List<?> key = List.of();

        /** Null until it is saved. */
        private @Nullable Bytes saved;

        /** A copy to read from, which most chunks never need. */
        private byte @Nullable [] readable;

        private long highest = Long.MIN_VALUE;
        private long leastOrder = Long.MAX_VALUE;
        private boolean hasValues;

        /** Holds its records until it is saved. */
        private @Nullable Packer growing;

        private int visitedBytes;
        private long visitedPosition;

        private Chunk(int number) {
            this.number = number;
        }

        void visit(Visitor visitor) {
            long unused = visit(unpacker(), 0, visitor);
        }

        /** Visits the records that no earlier call has. The chunk may be one that is still being added to. */
        void visitNew(Visitor visitor) {
            Unpacker in = (growing == null ? unpacker() : growing.unpacker()).skip(visitedBytes);
            visitedPosition = visit(in, visitedPosition, visitor);
            visitedBytes = in.position();
        }

        /** Returns the last position. */
        private long visit(Unpacker in, long before, Visitor visitor) {
            long position = before;
            while (in.hasMore()) {
                position += in.signed();
                int header = in.length();
                long name = (header & 1) == 0 ? 0 : in.hash();
                visitor.visit(position, name, address(header < 2 ? 0 : in.position()));
                in.skip(header >> 1);
            }
            return position;
        }

        private Unpacker unpacker() {
            if (readable == null) {
                readable = requireNonNull(saved).toArray();
            }
            return new Unpacker(readable);
        }

        private long address(int offset) {
            return offset == 0 ? 0 : (long) number << 32 | offset;
        }
    }

    private static final class Split {
        private final long id;
        private final List<Chunk> saved = new ArrayList<>();
        private final Packer unsaved = new Packer();
        private @Nullable Chunk open;
        private long lastPosition;
        private long ackedPrefix;
        private OptionalLong listedAt = OptionalLong.empty();

        Split(long id, long ackedPrefix) {
            this.id = id;
            this.ackedPrefix = ackedPrefix;
        }
    }

    private final StateTable prefixes;

    /** By split and a random number: a chunk's bytes, and its least order. */
    private final StateTable entries;

    private final Index index;
    private final Upstream upstream;
    private final Environment environment;
    private final Map<Long, Split> splits = new HashMap<>();

    /** The saved chunks that have values, by their number. */
    private final Map<Integer, Chunk> withValues = new HashMap<>();

    private int lastNumber;
    private @Nullable Split latest;
    private long reviewedAt;

    UnackedLog(State state, String name, Upstream upstream, Environment environment, Index index) {
        this.prefixes = state.table(name + " prefixes");
        this.entries = state.table(name);
        this.index = index;
        this.upstream = upstream;
        this.environment = environment;
    }

    /** Tells the index what the checkpoint has. */
    void restore(Migration migration) {
        prefixes.entries().forEach(prefix -> split((Long) prefix.key().get(0)));
        for (StateTable.Entry entry : entries.entries()) {
            Split split = split((Long) entry.key().get(0));
            List<?> stored = entry.value();
            if (stored.get(0) instanceof Bytes bytes) {
                restore(split, entry.key(), bytes, (Long) stored.get(1));
            } else {
                for (int i = 0; i < stored.size(); i += 3) {
                    migration.add(
                            split.id, (Long) stored.get(i), (Long) stored.get(i + 1), (List<?>) stored.get(i + 2));
                }
                entries.remove(entry.key());
                save(split);
            }
        }
    }

    private void restore(Split split, List<?> key, Bytes bytes, long leastOrder) {
        Chunk chunk = newChunk();
        chunk.key = key;
        chunk.saved = bytes;
        chunk.leastOrder = leastOrder;
        chunk.visit((position, name, address) -> note(split, chunk, position, name, address));
        keep(split, chunk);
    }

    /** Numbers are used again only after two billion checkpoints. */
    private Chunk newChunk() {
        lastNumber = (lastNumber + 1) & Integer.MAX_VALUE;
        return new Chunk(lastNumber);
    }

    private void note(Split split, Chunk chunk, long position, long name, long address) {
        chunk.highest = Math.max(chunk.highest, position);
        chunk.hasValues |= address != 0;
        index.added(split.id, position, name, chunk, address);
    }

    private void keep(Split split, Chunk chunk) {
        split.saved.add(chunk);
        if (chunk.hasValues) {
            withValues.put(chunk.number, chunk);
        }
    }

    /** The saved chunks, as they are now. */
    Map<Long, List<Chunk>> chunksBySplit() {
        return splits.values().stream().collect(Collectors.toMap(split -> split.id, split -> List.copyOf(split.saved)));
    }

    long ackedPrefix(long split) {
        return split(split).ackedPrefix;
    }

    /** {@code order} counts for {@link #leastOrder}, unless it is the greatest long. */
    void add(long id, long position, long name, Packer value, long order) {
        Split split = split(id);
        if (split.open == null) {
            split.open = newChunk();
            split.open.growing = split.unsaved;
            split.lastPosition = 0;
        }
        split.unsaved.signed(position - split.lastPosition).count(2L * value.size() + (name == 0 ? 0 : 1));
        if (name != 0) {
            split.unsaved.hash(name);
        }
        int offset = value.size() == 0 ? 0 : split.unsaved.size();
        split.unsaved.append(value);
        split.lastPosition = position;
        split.open.leastOrder = Math.min(split.open.leastOrder, order);
        note(split, split.open, position, name, split.open.address(offset));
    }

    Unpacker valueAt(long address) {
        int number = (int) (address >>> 32);
        if (!withValues.containsKey(number)) {
            save();
        }
        return requireNonNull(withValues.get(number)).unpacker().skip((int) address);
    }

    boolean hasValues() {
        return !withValues.isEmpty() || openChunks().anyMatch(chunk -> chunk.hasValues);
    }

    OptionalLong leastOrder() {
        return Stream.concat(withValues.values().stream(), openChunks())
                .mapToLong(chunk -> chunk.leastOrder)
                .filter(order -> order != Long.MAX_VALUE)
                .min();
    }

    private Stream<Chunk> openChunks() {
        return splits.values().stream().flatMap(split -> Stream.ofNullable(split.open));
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
        if (split.open != null) {
            save(split);
        }
        List<Chunk> acked =
                split.saved.stream().filter(chunk -> chunk.highest < before).toList();
        for (Chunk chunk : acked) {
            entries.remove(chunk.key);
            withValues.remove(chunk.number);
        }
        index.dropped(split.id, before, acked);
        return split.saved.removeIf(chunk -> chunk.highest < before);
    }

    /** Moves the added values into the state, for the next checkpoint. */
    void save() {
        splits.values().forEach(this::save);
    }

    /** The entry's key is random, so that keys do not collide when one task inherits from several. */
    private void save(Split split) {
        Chunk chunk = split.open;
        if (chunk != null) {
            chunk.key = List.of(split.id, environment.random());
            chunk.saved = Bytes.of(split.unsaved.toArray());
            chunk.growing = null;
            entries.put(chunk.key, List.of(chunk.saved, chunk.leastOrder));
            keep(split, chunk);
            split.unsaved.clear();
            split.open = null;
        } else {
            split.unsaved.shrink();
        }
    }

    private Split split(long id) {
        if (latest == null || latest.id != id) {
            latest = splits.computeIfAbsent(id, unused -> new Split(id, prefixes.number(List.of(id), Long.MIN_VALUE)));
        }
        return latest;
    }
}
