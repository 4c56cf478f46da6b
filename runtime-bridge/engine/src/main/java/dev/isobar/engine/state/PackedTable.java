package dev.isobar.engine.state;

import dev.isobar.components.probe.StateSearch;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The values of a keyed step, held as bytes. They cost the garbage collector nothing, and may outgrow the heap (see
 * {@link StateMemory}). An entry's bytes are those of its change in the {@link SegmentLog}: its key group, its key, and then
 * when it expires and its values. Its table's name there is empty.
 */
final class PackedTable {
    static final String NAME = "";
    static final long NEVER = Long.MAX_VALUE;

    /** Many, so that growing one is a short pause, and needs little memory beside the table's own. */
    private static final int SHARD_BITS = 6;

    // How many entries the search for expired ones may visit.
    private static final int VISITS_PER_MILLISECOND = 200;
    private static final int VISITS_PER_PUT = 2;
    private static final int MOST_VISITS_AT_ONCE = 200_000;

    /** Such an entry is logged as soon as a batch first changes it, which costs less than fetching it again at the checkpoint. */
    private static final int SMALL_ENTRY = 128;

    /** Takes the entries of a search. */
    interface Finder {
        void found(List<?> key, long expiry, List<@Nullable Object> values, long changedAt);
    }

    private final Shard[] shards = new Shard[1 << SHARD_BITS];
    private final Packer changes;

    /** Each entry that has changed since it was last put among the changes: its shard's index, and its offset. */
    private long[] unsaved = new long[16];

    private int unsavedCount;
    private long unsavedBytes;
    private long liveBytes;

    // The key that was sought last, and what was found for it.
    private final Packer content = new Packer();
    private final Packer found = new Packer();
    private int keyLength;
    private long hash;
    private int entry;

    /** The first names of the values that were read last. Most keys have the same, which then need no new strings. */
    private final String[] names = {"", "", "", ""};

    private long visitsLeft = MOST_VISITS_AT_ONCE;
    private long expiredAt;
    private int nextToExpire;

    // Where the copy for a compaction goes on.
    private int copiedShard;
    private int copiedEntry = Shard.ABSENT;

    /** Only so that the reads of {@link #prefetch} are not optimized away. */
    @SuppressWarnings("UnusedVariable")
    private int prefetched;

    PackedTable(StateMemory memory, Packer changes) {
        this.changes = changes;
        Arrays.setAll(shards, index -> new Shard(memory));
    }

    long size() {
        return Stream.of(shards).mapToLong(Shard::size).sum();
    }

    /** How many bytes a copy of all entries would take in the log. */
    long liveBytes() {
        return liveBytes;
    }

    /** Of the entries that have changed and are not among the changes yet. */
    long unsavedBytes() {
        return unsavedBytes;
    }

    /** Reads the memory that these keys will need. The reads of a loop do not depend on one another, so their cache misses overlap. */
    void prefetch(long[] keyHashes, int count) {
        int sum = 0;
        for (int i = 0; i < count; i++) {
            sum += shards[indexOf(keyHashes[i])].touchSlot(slotHash(keyHashes[i]));
        }
        int[] likely = new int[count];
        for (int i = 0; i < count; i++) {
            likely[i] = shards[indexOf(keyHashes[i])].likelyEntry(slotHash(keyHashes[i]));
        }
        for (int i = 0; i < count; i++) {
            sum += likely[i] == Shard.ABSENT ? 0 : shards[indexOf(keyHashes[i])].touch(likely[i]);
        }
        prefetched = sum;
    }

    /**
     * Finds a key, to which {@link #put} and {@link #remove} then apply. Returns when it expires, and adds its names and values
     * to the list, unless it has none or they have expired.
     */
    long seek(List<?> key, long keyHash, long now, List<@Nullable Object> values) {
        content.truncate(0);
        content.count(KeyGroups.ofHash(keyHash)).values(key);
        locate(keyHash);
        return entry == Shard.ABSENT ? NEVER : read(found.unpacker().skip(keyLength), now, values);
    }

    private long read(Unpacker stored, long now, List<@Nullable Object> values) {
        long expiry = NEVER - stored.count();
        if (expiry <= now) {
            return NEVER;
        }
        for (int i = 0, size = stored.length(); i < size; i++) {
            if (i % 2 != 0 || i / 2 >= names.length) {
                values.add(stored.value());
                continue;
            }
            Object name = stored.value(names[i / 2]);
            if (name instanceof String text && !text.equals(names[i / 2])) {
                names[i / 2] = text;
            }
            values.add(name);
        }
        return expiry;
    }

    private void locate(long keyHash) {
        hash = keyHash;
        keyLength = content.size();
        entry = shards[indexOf(hash)].find(slotHash(hash), content, keyLength, found);
    }

    /** Throws if there is no room for the entry, and has then changed nothing. */
    void put(long expiry, List<?> values, long now) throws IOException {
        content.truncate(keyLength);
        content.count(NEVER - expiry).values(values);
        Shard shard = shards[indexOf(hash)];
        boolean isFirstChange = entry == Shard.ABSENT || shard.changedAt(entry) != now;
        store(expiry, now);
        visitsLeft += VISITS_PER_PUT;
        if (isFirstChange && content.size() <= SMALL_ENTRY) {
            SegmentLog.beginChange(changes, NAME, content.size()).append(content);
        } else if (shard.markUnsaved(entry)) {
            unsavedBytes += content.size();
            if (unsavedCount == unsaved.length) {
                unsaved = Arrays.copyOf(unsaved, 2 * unsavedCount);
            }
            unsaved[unsavedCount++] = (long) indexOf(hash) << 32 | entry;
        }
    }

    private void store(long expiry, long now) throws IOException {
        Shard shard = shards[indexOf(hash)];
        if (shard.fits(entry, content.size())) {
            liveBytes -= shard.length(entry) + SegmentLog.CHANGE_OVERHEAD;
        } else {
            if (!shard.hasRoom(content.size())) {
                rebuild(indexOf(hash), content.size());
                entry = shard.find(slotHash(hash), content, keyLength, found);
            }
            drop();
            entry = shard.add(slotHash(hash), content.size());
        }
        shard.write(entry, content, now);
        shard.earliestExpiry = Math.min(shard.earliestExpiry, expiry);
        liveBytes += content.size() + SegmentLog.CHANGE_OVERHEAD;
    }

    private void rebuild(int index, int length) throws IOException {
        noteUnsaved();
        shards[index].rebuild(length);
        copiedEntry = index == copiedShard ? Shard.ABSENT : copiedEntry;
    }

    void remove() {
        if (entry != Shard.ABSENT) {
            drop();
            content.truncate(keyLength);
            SegmentLog.beginChange(changes, NAME, keyLength).append(content);
        }
    }

    private void drop() {
        if (entry != Shard.ABSENT) {
            Shard shard = shards[indexOf(hash)];
            liveBytes -= shard.length(entry) + SegmentLog.CHANGE_OVERHEAD;
            shard.remove(slotHash(hash), entry);
            entry = Shard.ABSENT;
        }
    }

    /** Applies a change that is in the log already. */
    void replay(Unpacker change) throws IOException {
        found.truncate(0);
        change.copyTo(found);
        Unpacker parts = found.unpacker();
        content.truncate(0);
        content.count(parts.count());
        List<?> key = parts.values();
        content.values(key);
        long expiry = parts.hasMore() ? NEVER - parts.count() : NEVER;
        locate(Hashes.of(key));
        if (change.remaining() == keyLength) {
            drop();
        } else {
            content.truncate(0);
            change.copyTo(content);
            store(expiry, StateSearch.UNCHANGED);
        }
    }

    /** Puts the entries that have changed among the changes, each once. */
    void noteUnsaved() {
        for (int i = 0; i < unsavedCount; i++) {
            Shard shard = shards[(int) (unsaved[i] >>> 32)];
            shard.markSaved((int) unsaved[i]);
            copy(shard, (int) unsaved[i], changes);
        }
        unsavedCount = 0;
        unsavedBytes = 0;
    }

    private static void copy(Shard shard, int offset, Packer into) {
        int length = shard.length(offset);
        if (length > 0) {
            shard.read(offset, SegmentLog.beginChange(into, NAME, length));
        }
    }

    void beginCopy() {
        copiedShard = 0;
        copiedEntry = Shard.ABSENT;
    }

    /** Copies further entries, until {@code into} has this size. Returns whether all are copied. */
    boolean copyMore(Packer into, int size) {
        for (; copiedShard < shards.length; copiedShard++, copiedEntry = Shard.ABSENT) {
            Shard shard = shards[copiedShard];
            for (copiedEntry = Math.max(copiedEntry, shard.first());
                    copiedEntry < shard.end();
                    copiedEntry = shard.next(copiedEntry)) {
                if (into.size() >= size) {
                    return false;
                }
                copy(shard, copiedEntry, into);
            }
        }
        return true;
    }

    /** Removes expired entries. In a large table that takes several calls, and until then they only take up room. */
    void expire(long now) throws IOException {
        long passed = Math.max(1, Math.min(now - expiredAt, MOST_VISITS_AT_ONCE));
        visitsLeft = Math.min(MOST_VISITS_AT_ONCE, visitsLeft + passed * VISITS_PER_MILLISECOND);
        expiredAt = now;
        for (int tried = 0; tried < shards.length && visitsLeft > 0; tried++) {
            nextToExpire = (nextToExpire + 1) % shards.length;
            if (shards[nextToExpire].earliestExpiry <= now) {
                visitsLeft -= shards[nextToExpire].size();
                expire(nextToExpire, now);
            }
        }
    }

    private void expire(int index, long now) throws IOException {
        Shard shard = shards[index];
        shard.earliestExpiry = NEVER;
        visit(shard, (key, value, offset) -> {
            long expiry = NEVER - value.count();
            if (expiry <= now) {
                seek(key, Hashes.of(key), now, new ArrayList<>());
                remove();
            } else {
                shard.earliestExpiry = Math.min(shard.earliestExpiry, expiry);
            }
        });
        if (shard.isSparse()) {
            rebuild(index, 0);
        }
    }

    /** Reads every key, so it takes time in proportion to the table. */
    void find(Predicate<List<?>> wanted, long now, Finder finder) {
        for (Shard shard : shards) {
            visit(shard, (key, value, offset) -> {
                if (wanted.test(key)) {
                    List<@Nullable Object> values = new ArrayList<>();
                    long expiry = read(value, now, values);
                    if (!values.isEmpty()) {
                        finder.found(key, expiry, values, shard.changedAt(offset));
                    }
                }
            });
        }
    }

    private interface Visitor {
        void visit(List<?> key, Unpacker value, int offset);
    }

    private static void visit(Shard shard, Visitor visitor) {
        Packer bytes = new Packer();
        for (int offset = shard.first(); offset < shard.end(); offset = shard.next(offset)) {
            if (shard.length(offset) > 0) {
                bytes.truncate(0);
                shard.read(offset, bytes);
                Unpacker parts = bytes.unpacker();
                long unusedGroup = parts.count();
                visitor.visit(parts.values(), parts, offset);
            }
        }
    }

    private static int indexOf(long keyHash) {
        return (int) (keyHash >>> (Long.SIZE - SHARD_BITS));
    }

    /** The bits between those of the shard and those of the key group. */
    private static int slotHash(long keyHash) {
        return (int) (keyHash >>> 16);
    }
}
