package dev.isobar.components.expression;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.ToIntFunction;
import java.util.function.ToLongFunction;
import java.util.stream.Collector;
import java.util.stream.Collectors;

/**
 * The operations on whole numbers for which {@link Math} has no exact form in Java 17. Each gives what Java's own gives,
 * and throws an {@link ArithmeticException} where that would wrap round or stop at the type's limit.
 */
public final class WholeMath {
    private WholeMath() {}

    public static long divide(long dividend, long divisor) {
        return divisor == -1 ? Math.negateExact(dividend) : dividend / divisor;
    }

    public static int divide(int dividend, int divisor) {
        return divisor == -1 ? Math.negateExact(dividend) : dividend / divisor;
    }

    public static long floorDiv(long dividend, long divisor) {
        return divisor == -1 ? Math.negateExact(dividend) : Math.floorDiv(dividend, divisor);
    }

    public static int floorDiv(int dividend, int divisor) {
        return divisor == -1 ? Math.negateExact(dividend) : Math.floorDiv(dividend, divisor);
    }

    public static long shiftLeft(long value, long bits) {
        if (bits < 0 || bits >= Long.SIZE || (value << bits) >> bits != value) {
            throw new ArithmeticException("long overflow");
        }
        return value << bits;
    }

    public static int shiftLeft(int value, long bits) {
        return Math.toIntExact(shiftLeft((long) value, bits));
    }

    public static long round(double value) {
        requireLong(value);
        return Math.round(value);
    }

    public static int round(float value) {
        return Math.toIntExact(round((double) value));
    }

    /** Drops the fraction, as a cast does. */
    public static long toLong(Number value) {
        if (value instanceof BigDecimal || value instanceof BigInteger) {
            BigInteger whole = value instanceof BigDecimal decimal ? decimal.toBigInteger() : (BigInteger) value;
            if (whole.bitLength() >= Long.SIZE) {
                throw new ArithmeticException("long overflow");
            }
        } else if (value instanceof Double || value instanceof Float) {
            requireLong(value.doubleValue());
        }
        return value.longValue();
    }

    public static int toInt(Number value) {
        return Math.toIntExact(toLong(value));
    }

    public static short toShort(Number value) {
        return (short) within(value, Short.MIN_VALUE, Short.MAX_VALUE, "short");
    }

    public static byte toByte(Number value) {
        return (byte) within(value, Byte.MIN_VALUE, Byte.MAX_VALUE, "byte");
    }

    public static char toChar(Number value) {
        return (char) within(value, Character.MIN_VALUE, Character.MAX_VALUE, "char");
    }

    public static <T> Collector<T, ?, Long> summingLong(ToLongFunction<? super T> term) {
        return Collectors.<T, Long>reducing(0L, term::applyAsLong, Math::addExact);
    }

    public static <T> Collector<T, ?, Integer> summingInt(ToIntFunction<? super T> term) {
        return Collectors.<T, Integer>reducing(0, term::applyAsInt, Math::addExact);
    }

    private static long within(Number value, long least, long most, String type) {
        long whole = toLong(value);
        if (whole < least || whole > most) {
            throw new ArithmeticException(type + " overflow");
        }
        return whole;
    }

    private static void requireLong(double value) {
        if (!(value >= -0x1p63 && value < 0x1p63)) {
            throw new ArithmeticException(value + " does not fit a long");
        }
    }
}
