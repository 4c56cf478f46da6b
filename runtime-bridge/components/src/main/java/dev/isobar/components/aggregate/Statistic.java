package dev.isobar.components.aggregate;

import dev.isobar.api.window.ValueOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An aggregate function that can be updated one value at a time. Each ignores missing values. */
public enum Statistic {
    COUNT,
    SUM,
    MEAN,
    MIN,
    MAX,
    DISTINCT;

    /** The partial aggregate of a single value. */
    Object of(Object value) {
        return switch (this) {
            case COUNT, DISTINCT -> 1L;
            case MEAN -> List.of(((Number) value).doubleValue(), 1L);
            case SUM, MIN, MAX -> value;
        };
    }

    /** Throws {@link ArithmeticException} where a sum is too large for a long. */
    @Nullable
    Object merge(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return switch (this) {
            case COUNT, DISTINCT, SUM -> sum(a, b);
            case MEAN -> List.of(sum(part(a, 0), part(b, 0)), sum(part(a, 1), part(b, 1)));
            case MIN -> ValueOrder.compare(a, b) <= 0 ? a : b;
            case MAX -> ValueOrder.compare(a, b) >= 0 ? a : b;
        };
    }

    /** Throws {@link ArithmeticException} if merging {@code times} partial aggregates of this size would overflow. */
    void checkOverflow(Object partial, long times) {
        Object sum = this == MEAN ? part(partial, 0) : partial;
        boolean fits = (this != SUM && this != MEAN)
                || (sum instanceof Long whole
                        ? whole >= Long.MIN_VALUE / times && whole <= Long.MAX_VALUE / times
                        : Double.isFinite((Double) sum * (double) times));
        if (!fits) {
            throw new ArithmeticException();
        }
    }

    @Nullable
    Object finish(@Nullable Object partial) {
        if (partial == null) {
            return this == COUNT || this == DISTINCT ? (Object) 0L : null;
        }
        return this == MEAN ? (Object) ((Double) part(partial, 0) / (Long) part(partial, 1)) : partial;
    }

    private static Object part(Object mean, int index) {
        return ((List<?>) mean).get(index);
    }

    private static Object sum(Object a, Object b) {
        if (a instanceof Long whole) {
            return Math.addExact(whole, (Long) b);
        }
        return (Double) a + (Double) b;
    }
}
