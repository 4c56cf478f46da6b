package dev.isobar.components.format;

import java.util.AbstractList;
import java.util.Arrays;
import java.util.Collections;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/**
 * A message's values, of which the strings are cut from its text only when they are first read. Many never are, because a
 * filter drops the record or no card uses the field. Threads may read it at once: at worst both cut the same string.
 */
final class LazyValues extends AbstractList<@Nullable Object> implements RandomAccess {
    /** The list keeps the whole text alive, which a few values of a long message are not worth. */
    static final int LONGEST_TEXT = 1_024;

    private final String text;
    private @Nullable Object[] values;

    /** For a string that may not be cut yet, its start in the high half and its end in the low. Otherwise 0. */
    private final int[] bounds;

    LazyValues(String text, int size) {
        this.text = text;
        this.values = new Object[size];
        this.bounds = new int[size];
    }

    void setPart(int index, int start, int end) {
        bounds[index] = start << 16 | end;
    }

    @Override
    public @Nullable Object get(int index) {
        Object value = values[index];
        if (value == null && index < bounds.length && bounds[index] != 0) {
            value = text.substring(bounds[index] >>> 16, bounds[index] & 0xFFFF);
            values[index] = value;
        }
        return value;
    }

    @Override
    public int size() {
        return values.length;
    }

    @Override
    public @Nullable Object set(int index, @Nullable Object value) {
        Object before = get(index);
        values[index] = value;
        if (index < bounds.length) {
            bounds[index] = 0;
        }
        return before;
    }

    @Override
    public boolean add(@Nullable Object value) {
        values = Arrays.copyOf(values, values.length + 1);
        values[values.length - 1] = value;
        return true;
    }

    @Override
    public void add(int index, @Nullable Object value) {
        add(value);
        Collections.rotate(subList(index, size()), 1);
    }

    @Override
    public @Nullable Object remove(int index) {
        Collections.rotate(subList(index, size()), -1);
        Object removed = set(size() - 1, null);
        values = Arrays.copyOf(values, values.length - 1);
        return removed;
    }
}
