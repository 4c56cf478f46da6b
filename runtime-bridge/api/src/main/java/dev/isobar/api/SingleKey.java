package dev.isobar.api;

import java.util.AbstractList;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** A key of one field. One is made for each record, and the JDK's lists of one value compare themselves through iterators. */
final class SingleKey extends AbstractList<@Nullable Object> implements RandomAccess {
    private final @Nullable Object value;

    SingleKey(@Nullable Object value) {
        this.value = value;
    }

    @Override
    public @Nullable Object get(int index) {
        Objects.checkIndex(index, 1);
        return value;
    }

    @Override
    public int size() {
        return 1;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SingleKey key ? Objects.equals(value, key.value) : super.equals(other);
    }

    @Override
    public int hashCode() {
        return 31 + Objects.hashCode(value);
    }
}
