package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import java.util.Locale;

/** Counts the values of one message, since a few bytes can claim a list of billions, or nest without end. */
public final class MessageLimits {
    public static final int MAX_DEPTH = 100;
    private static final int MAX_VALUES = 1_000_000;

    private int values;

    public void reset() {
        values = 0;
    }

    /** Call it before reading each value. */
    public void count(int depth) throws BadValueException {
        if (depth > MAX_DEPTH) {
            throw new BadValueException("it is nested more than " + MAX_DEPTH + " deep");
        }
        if (++values > MAX_VALUES) {
            throw new BadValueException(String.format(Locale.ROOT, "it has more than %,d values", MAX_VALUES));
        }
    }
}
