package dev.isobar.api;

import java.math.BigDecimal;

/** The range of the {@code decimal} type. Without one, a short text such as 1e999999999 could take all of a worker's memory. */
@PublicApi
public final class Decimals {
    /** On each side of the decimal point. */
    public static final int MAX_DIGITS = 100;

    private Decimals() {}

    /** The value itself, with no exponent. Call this wherever a decimal is read or computed. */
    public static BigDecimal checked(BigDecimal value) throws BadValueException {
        if (value.scale() > MAX_DIGITS || (long) value.precision() - value.scale() > MAX_DIGITS) {
            throw new BadValueException(
                    "a decimal can have " + MAX_DIGITS + " digits on each side of its point, and this has more");
        }
        return value.scale() < 0 ? value.setScale(0) : value;
    }

    /** The one spelling of all decimals that equal this one, so that 1.0 and 1.00 are the same key. */
    public static BigDecimal canonical(BigDecimal value) {
        BigDecimal stripped = value.stripTrailingZeros();
        return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
    }
}
