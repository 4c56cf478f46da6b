package dev.isobar.components.aggregate;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.api.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;

/**
 * Exact partial sums, in values that a checkpoint can hold. A partial sum is one of:
 *
 * <ul>
 *   <li>a Long, which gives a long;
 *   <li>a BigDecimal, which gives a decimal;
 *   <li>a list of one BigDecimal, which is rounded to a double only at the end, so that the order of the terms does not matter;
 *   <li>a Double, which stands for such a list. A single term has this form, and so have the sums in stored checkpoints.
 * </ul>
 */
final class Sums {
    /** How many more decimal places the mean of decimals can have than they do. */
    private static final int MEAN_PLACES = 6;

    /** A number with at most this many digits before its point is far from the largest double. */
    private static final int SAFE_DOUBLE_DIGITS = 300;

    private static final int SHORT_PLACES = 6;
    private static final double SHORT_UNITS = 1e6;

    /** No two decimals of up to 15 digits round to the same double. */
    private static final double SHORT_LIMIT = 1e9;

    private Sums() {}

    /** A single term, as a partial sum. */
    static Object of(Object number) throws BadValueException {
        if (number instanceof Double inexact && !Double.isFinite(inexact)) {
            throw new BadValueException(inexact + " cannot be added up");
        }
        return number instanceof Integer whole ? (Object) whole.longValue() : number;
    }

    /** Like {@link #of}, for a mean. That of longs is a double, so their sum need not fit a long. */
    static Object forMean(Object number) throws BadValueException {
        Object term = of(number);
        return term instanceof Long ? List.of(exact(term)) : term;
    }

    /** Throws {@link ArithmeticException} where the sum is too large for a long. */
    static Object add(Object a, Object b) {
        if (a instanceof Long left && b instanceof Long right) {
            return Math.addExact(left, right);
        }
        BigDecimal sum = exact(a).add(exact(b));
        return a instanceof BigDecimal ? sum : List.of(sum);
    }

    /** Whether {@code times} partial sums of this size add up to a value of their type. */
    static boolean fits(Object sum, long times) {
        if (sum instanceof Long whole) {
            return whole >= Long.MIN_VALUE / times && whole <= Long.MAX_VALUE / times;
        }
        if (sum instanceof Double inexact) {
            return Double.isFinite(inexact * (double) times);
        }
        BigDecimal all = times == 1 ? exact(sum) : exact(sum).multiply(BigDecimal.valueOf(times));
        int digits = all.precision() - all.scale();
        return sum instanceof BigDecimal
                ? digits <= Decimals.MAX_DIGITS
                : digits <= SAFE_DOUBLE_DIGITS || Double.isFinite(all.doubleValue());
    }

    static Object total(Object sum) {
        return sum instanceof List<?> ? (Object) exact(sum).doubleValue() : sum;
    }

    /** A mean of decimals is rounded half to even, and has trailing zeros only as far as the places of its terms. */
    static Object mean(Object sum, long count) {
        if (sum instanceof BigDecimal decimal) {
            int places = Math.min(decimal.scale() + MEAN_PLACES, Decimals.MAX_DIGITS);
            BigDecimal mean = decimal.divide(BigDecimal.valueOf(count), places, RoundingMode.HALF_EVEN)
                    .stripTrailingZeros();
            return mean.setScale(Math.max(mean.scale(), decimal.scale()));
        }
        return exact(sum)
                .divide(BigDecimal.valueOf(count), MathContext.DECIMAL128)
                .doubleValue();
    }

    private static BigDecimal exact(Object sum) {
        if (sum instanceof List<?> unrounded) {
            return (BigDecimal) unrounded.get(0);
        }
        if (sum instanceof Double inexact) {
            return asWritten(inexact);
        }
        return sum instanceof Long whole ? BigDecimal.valueOf(whole) : (BigDecimal) sum;
    }

    /** The decimal that a double is printed as, so that 0.1 and 0.2 add up to 0.3. */
    private static BigDecimal asWritten(double value) {
        long units = Math.round(value * SHORT_UNITS);
        // Most doubles were read from a few digits, which this finds without printing them.
        return Math.abs(value) < SHORT_LIMIT && (double) units / SHORT_UNITS == value
                ? BigDecimal.valueOf(units, SHORT_PLACES)
                : new BigDecimal(ValueText.of(value));
    }
}
