package dev.isobar.components.state;

import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A map that notes which of its keys have changed. Keys and values are lists of field values, never changed in place. */
public final class Table {
    private static final int IDS_KEPT = 1_000;

    private final Map<List<?>, String> recentIds = new HashMap<>();
    private final Map<List<?>, List<?>> entries = new HashMap<>();
    private Set<List<?>> changed = new HashSet<>();

    Table() {}

    public @Nullable List<?> get(List<?> key) {
        return entries.get(key);
    }

    /** The value of an entry that holds one number. */
    public long number(List<?> key, long ifAbsent) {
        List<?> value = entries.get(key);
        return value == null ? ifAbsent : (Long) value.get(0);
    }

    public void put(List<?> key, List<?> value) {
        entries.put(key, value);
        changed.add(key);
    }

    public void remove(List<?> key) {
        if (entries.remove(key) != null) {
            changed.add(key);
        }
    }

    public Map<List<?>, List<?>> entries() {
        return Collections.unmodifiableMap(entries);
    }

    int size() {
        return entries.size();
    }

    void restore(List<?> key, List<?> value) {
        entries.put(key, value);
    }

    /** A key's name in the store. A busy key is in every checkpoint, and the name is dear to make. */
    String idOf(List<?> key, Function<List<?>, String> maker) {
        if (recentIds.size() >= IDS_KEPT) {
            recentIds.clear();
        }
        return recentIds.computeIfAbsent(key, maker);
    }

    Set<List<?>> takeChanged() {
        // A new set, since clearing one costs by the most that it has ever held.
        Set<List<?>> taken = changed;
        changed = new HashSet<>();
        return taken;
    }
}
