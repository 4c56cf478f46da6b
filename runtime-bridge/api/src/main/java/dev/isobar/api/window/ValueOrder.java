package dev.isobar.api.window;

import dev.isobar.api.Row;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A total order of field values and of lists of them. Null comes first. Decimals go by value, and lists and records by their
 * first part that differs.
 */
public final class ValueOrder {
    private ValueOrder() {}

    @SuppressWarnings("unchecked") // Values of one class, and each field type is comparable.
    public static int compare(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return Boolean.compare(a != null, b != null);
        }
        // First, since it takes long to rule out an interface.
        if (a instanceof Long left && b instanceof Long right) {
            return left.compareTo(right);
        }
        if (a instanceof String left && b instanceof String right) {
            return left.compareTo(right);
        }
        if (a instanceof List<?> left && b instanceof List<?> right) {
            int shared = Math.min(left.size(), right.size());
            for (int i = 0; i < shared; i++) {
                int order = compare(left.get(i), right.get(i));
                if (order != 0) {
                    return order;
                }
            }
            return left.size() - right.size();
        }
        if (a instanceof Row left && b instanceof Row right) {
            return compare(left.values(), right.values());
        }
        return a.getClass() == b.getClass()
                ? ((Comparable<Object>) a).compareTo(b)
                : a.getClass().getName().compareTo(b.getClass().getName());
    }

    /** Like {@link #compare}, but also tells 1.0 from 1.00, so that a choice between them does not depend on which came first. */
    public static int compareWithScale(@Nullable Object a, @Nullable Object b) {
        int byValue = compare(a, b);
        return byValue != 0 || Objects.equals(a, b)
                ? byValue
                : String.valueOf(a).compareTo(String.valueOf(b));
    }
}
