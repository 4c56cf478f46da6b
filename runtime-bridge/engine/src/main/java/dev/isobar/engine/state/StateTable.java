package dev.isobar.engine.state;

import dev.isobar.api.Bytes;
import dev.isobar.components.probe.StateSearch;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that tracks which entries have changed. Keys and values are lists of field values, and are never changed in place. */
public final class StateTable {
    /** The key group of an entry that belongs to the whole task. Every task that inherits from this one gets a copy. */
    static final int NO_GROUP = -1;

    /** In place of the key group of an entry of {@link KeyedRows}. */
    static final int MANY_GROUPS = -2;

    // Factors for estimating an entry's heap use from its encoded size. Its key is held twice, and numbers are boxed.
    private static final int ENTRY_BYTES = 400;
    private static final int PER_KEY_BYTE = 2;
    private static final int PER_VALUE_BYTE = 3;

    /** One key's entry. A caller can keep it, to read and set the value without a lookup, until it is removed. */
    public final class Entry {
        private final int group;
        private final List<?> key;
        private List<?> value = List.of();
        private int valueBytes;
        private long changedAt = StateSearch.UNCHANGED;
        private boolean changed;
        private boolean removed;

        /** Null until the entry has been in a checkpoint. */
        State.@Nullable Name name;

        /** The size of its last change in the log, or 0 if the log does not have it. */
        int loggedBytes;

        private Entry(int group, List<?> key) {
            this.group = group;
            this.key = key;
        }

        public int group() {
            return group;
        }

        public List<?> key() {
            return key;
        }

        public List<?> value() {
            return value;
        }

        /** When its last change went into a checkpoint. Not stored, so it is unknown for a restored entry. */
        public long changedAt() {
            return changedAt;
        }

        public void set(List<?> next) {
            hold(next);
            if (!changed) {
                changed = true;
                changes.add(this);
            }
        }

        private void hold(List<?> next) {
            value = next;
            if (group != NO_GROUP) {
                int size = removed ? 0 : Codec.size(next);
                bytes += bytesOfValue(size - valueBytes);
                valueBytes = size;
            }
        }

        private long fixedBytes() {
            return group == NO_GROUP ? 0 : ENTRY_BYTES + (long) PER_KEY_BYTE * Codec.size(key);
        }

        boolean isRemoved() {
            return removed;
        }
    }

    private final Map<List<?>, Entry> entries = new HashMap<>();
    private List<Entry> changes = new ArrayList<>();
    private long bytes;

    /** Whether its entries are checkpointed in the {@link SegmentLog}. */
    boolean isLogged;

    StateTable() {}

    /** What a value with this many encoded bytes counts for in the size of the state. */
    public static long bytesOfValue(int encoded) {
        return (long) PER_VALUE_BYTE * encoded;
    }

    public @Nullable Entry entry(List<?> key) {
        return entries.get(key);
    }

    public @Nullable List<?> get(List<?> key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.value;
    }

    /** The value of an entry that holds one number. */
    public long number(List<?> key, long ifAbsent) {
        List<?> value = get(key);
        return value == null ? ifAbsent : (Long) value.get(0);
    }

    /** Sets an entry that belongs to the whole task. */
    public Entry put(List<?> key, List<?> value) {
        return put(NO_GROUP, key, value);
    }

    /** Sets an entry that moves with its key group when the card is rescaled. */
    public Entry put(int group, List<?> key, List<?> value) {
        Entry entry = entries.get(key);
        if (entry == null) {
            entry = restore(group, key, List.of());
        }
        entry.set(value);
        return entry;
    }

    /** Sets an entry of {@link KeyedRows}. The last part of its key must be a number, which changes when it is inherited. */
    public Entry putRows(List<?> key, Packer rows) {
        return put(MANY_GROUPS, key, List.of(Bytes.of(rows.toArray())));
    }

    public void remove(List<?> key) {
        Entry entry = forget(key);
        if (entry != null) {
            entry.set(List.of());
        }
    }

    public List<Entry> entries() {
        return List.copyOf(entries.values());
    }

    public int size() {
        return entries.size();
    }

    long bytes() {
        return bytes;
    }

    Entry restore(int group, List<?> key, List<?> value) {
        Entry entry = new Entry(group, key);
        bytes += entry.fixedBytes();
        entry.hold(value);
        entries.put(key, entry);
        return entry;
    }

    /** Takes out an entry that a later change in the log replaces or removes, and returns it. */
    @Nullable
    Entry forget(List<?> key) {
        Entry entry = entries.remove(key);
        if (entry != null) {
            entry.removed = true;
            bytes -= entry.fixedBytes();
            entry.hold(List.of());
        }
        return entry;
    }

    /** In the order of change, so a key that was removed and put again appears as removed first. */
    List<Entry> takeChanged(long now) {
        List<Entry> taken = changes;
        changes = new ArrayList<>();
        for (int i = 0; i < taken.size(); i++) {
            taken.get(i).changed = false;
            taken.get(i).changedAt = now;
        }
        return taken;
    }
}
