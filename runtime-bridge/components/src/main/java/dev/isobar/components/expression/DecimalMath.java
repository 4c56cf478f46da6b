package dev.isobar.components.expression;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.api.ValueText;
import dev.isobar.components.expression.Evaluation.RejectedException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** An expression's {@code /} on decimals, and its functions {@code round} and {@code decimal}. */
public final class DecimalMath {
    private static final int LONGEST_TEXT = 2 * Decimals.MAX_DIGITS + 2;

    private DecimalMath() {}

    /** Exact if the quotient ends. One that does not, such as a third, has 34 significant digits. */
    public static BigDecimal divide(BigDecimal dividend, BigDecimal divisor) {
        if (divisor.signum() == 0) {
            throw new ArithmeticException("/ by zero");
        }
        // A quotient that ends has no more digits than this: a digit of the divisor holds under four factors of 2 or 5.
        int longest = dividend.precision() + 4 * divisor.precision();
        if (longest > MathContext.DECIMAL128.getPrecision()) {
            BigDecimal quotient = dividend.divide(divisor, new MathContext(longest));
            if (quotient.multiply(divisor).compareTo(dividend) == 0) {
                return withoutExponent(quotient);
            }
        }
        return withoutExponent(dividend.divide(divisor, MathContext.DECIMAL128));
    }

    public static BigDecimal round(BigDecimal value) {
        return round(value, 0);
    }

    /** A half goes away from zero, as in SQL. */
    public static BigDecimal round(BigDecimal value, long places) {
        return round(value, places, RoundingMode.HALF_UP);
    }

    /** With -2 places, it rounds to hundreds. */
    public static BigDecimal round(BigDecimal value, long places, RoundingMode mode) {
        if (places < -Decimals.MAX_DIGITS || places > Decimals.MAX_DIGITS) {
            throw new RejectedException("round takes up to " + Decimals.MAX_DIGITS + " places, and not " + places);
        }
        return withoutExponent(value.setScale((int) places, mode));
    }

    /** The digits that a sink writes for this double, which are the same on every version of Java. */
    public static BigDecimal of(double value) {
        if (!Double.isFinite(value)) {
            throw new RejectedException(value + " cannot be a decimal");
        }
        return new BigDecimal(ValueText.of(value));
    }

    public static BigDecimal parse(String text) {
        String digits = text.strip();
        if (digits.length() > LONGEST_TEXT) {
            throw new RejectedException("a text of " + digits.length() + " characters is too long for a decimal");
        }
        try {
            return Decimals.checked(new BigDecimal(digits));
        } catch (NumberFormatException e) {
            throw new RejectedException('"' + digits + "\" is not a decimal");
        } catch (BadValueException e) {
            throw new RejectedException(BadValueException.reason(e));
        }
    }

    private static BigDecimal withoutExponent(BigDecimal value) {
        return value.scale() < 0 ? value.setScale(0) : value;
    }
}
