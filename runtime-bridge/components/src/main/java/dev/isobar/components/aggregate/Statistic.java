package dev.isobar.components.aggregate;

import dev.isobar.api.BadValueException;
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
    Object of(Object value) throws BadValueException {
        return switch (this) {
            case COUNT, DISTINCT -> 1L;
            case SUM -> Sums.of(value);
            case MEAN -> List.of(Sums.forMean(value), 1L);
            case MIN, MAX -> value;
        };
    }

    /** The same in any order and grouping. Throws {@link ArithmeticException} where a sum is too large for a long. */
    @Nullable
    Object merge(@Nullable Object a, @Nullable Object b) {
        if (a == null || b == null) {
            return a == null ? b : a;
        }
        return switch (this) {
            case COUNT, DISTINCT, SUM -> Sums.add(a, b);
            case MEAN -> List.of(Sums.add(part(a, 0), part(b, 0)), Sums.add(part(a, 1), part(b, 1)));
            case MIN -> ValueOrder.compareWithScale(a, b) <= 0 ? a : b;
            case MAX -> ValueOrder.compareWithScale(a, b) >= 0 ? a : b;
        };
    }

    /** Throws {@link ArithmeticException} if merging {@code times} partial aggregates of this size would overflow. */
    void checkOverflow(Object partial, long times) {
        if (this == SUM && !Sums.fits(partial, times)) {
            throw new ArithmeticException();
        }
    }

    @Nullable
    Object finish(@Nullable Object partial) {
        if (partial == null) {
            return this == COUNT || this == DISTINCT ? (Object) 0L : null;
        }
        return switch (this) {
            case SUM -> Sums.total(partial);
            case MEAN -> Sums.mean(part(partial, 0), (Long) part(partial, 1));
            case COUNT, DISTINCT, MIN, MAX -> partial;
        };
    }

    private static Object part(Object mean, int index) {
        return ((List<?>) mean).get(index);
    }
}
