package dev.isobar.engine.state;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A map that notes which of its keys have changed. Keys and values are lists of field values, never changed in place. */
public final class Table {
    /** One key's place. Whoever keeps it can read and change the value with no lookup, until it is removed. */
    public final class Entry {
        private final List<?> key;
        private List<?> value;
        private boolean changed;
        private boolean removed;

        /** Null until it has been in a checkpoint. */
        State.@Nullable Name name;

        private Entry(List<?> key, List<?> value) {
            this.key = key;
            this.value = value;
        }

        public List<?> key() {
            return key;
        }

        public List<?> value() {
            return value;
        }

        public void set(List<?> next) {
            value = next;
            if (!changed) {
                changed = true;
                changes.add(this);
            }
        }

        boolean isRemoved() {
            return removed;
        }
    }

    private final Map<List<?>, Entry> entries = new HashMap<>();
    private List<Entry> changes = new ArrayList<>();

    Table() {}

    public @Nullable List<?> get(List<?> key) {
        Entry entry = entries.get(key);
        return entry == null ? null : entry.value;
    }

    /** The value of an entry that holds one number. */
    public long number(List<?> key, long ifAbsent) {
        List<?> value = get(key);
        return value == null ? ifAbsent : (Long) value.get(0);
    }

    public Entry put(List<?> key, List<?> value) {
        Entry entry = entries.get(key);
        if (entry == null) {
            entry = restore(key, value);
        }
        entry.set(value);
        return entry;
    }

    public void remove(List<?> key) {
        Entry entry = entries.remove(key);
        if (entry != null) {
            entry.removed = true;
            entry.set(List.of());
        }
    }

    public List<Entry> entries() {
        return List.copyOf(entries.values());
    }

    int size() {
        return entries.size();
    }

    Entry restore(List<?> key, List<?> value) {
        Entry entry = new Entry(key, value);
        entries.put(key, entry);
        return entry;
    }

    /** In order, so a key that was removed and put again comes as removed first. */
    List<Entry> takeChanged() {
        List<Entry> taken = changes;
        changes = new ArrayList<>();
        for (int i = 0; i < taken.size(); i++) {
            taken.get(i).changed = false;
        }
        return taken;
    }
}
