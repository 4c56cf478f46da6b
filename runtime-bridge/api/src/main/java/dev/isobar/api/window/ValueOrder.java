package dev.isobar.api.window;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A total order of field values and of lists of them. Null comes first. */
public final class ValueOrder {
    private ValueOrder() {}

    @SuppressWarnings("unchecked") // Values of one class, and each field type is comparable.
    public static int compare(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a != null, b != null);
        }
        if (a instanceof List<?> left && b instanceof List<?> right) {
            return Arrays.compare(left.toArray(), right.toArray(), ValueOrder::compare);
        }
        return a.getClass() == b.getClass()
                ? ((Comparable<Object>) a).compareTo(b)
                : a.getClass().getName().compareTo(b.getClass().getName());
    }
}
