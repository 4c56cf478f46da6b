package dev.isobar.components.sql;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.CellValues;
import dev.isobar.components.cell.Spelling;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;

/** Turns a value into another type that means the same, for a field whose type differs from its column's. */
final class Conversions {
    private static final int SHOWN_CHARS = 60;

    /** Far more than a decimal has. The time to parse a number grows with the square of its length. */
    private static final int MAX_NUMBER_CHARS = 1_000;

    private Conversions() {}

    /** A double counts as the digits that it prints as, and a boolean as 1 or 0. */
    static BigDecimal number(Object value) throws BadValueException {
        if (value instanceof Boolean flag) {
            return flag ? BigDecimal.ONE : BigDecimal.ZERO;
        }
        if (value instanceof Long whole) {
            return BigDecimal.valueOf(whole);
        }
        if (value instanceof BigDecimal decimal) {
            return decimal;
        }
        if (value instanceof Double number && Double.isFinite(number)) {
            return new BigDecimal(ValueText.of(number));
        }
        if (!(value instanceof Number || value instanceof String)) {
            throw isNot(value, "a number");
        }
        String digits = value.toString().strip();
        if (digits.length() > MAX_NUMBER_CHARS) {
            throw new BadValueException(shown(value) + " is too long for a number");
        }
        try {
            return Decimals.checked(new BigDecimal(digits));
        } catch (NumberFormatException e) {
            throw isNot(value, "a number");
        }
    }

    static boolean flag(Object value) throws BadValueException {
        if (value instanceof Boolean flag) {
            return flag;
        }
        if (value instanceof String text) {
            return (Boolean) parsed(text, Type.BOOLEAN);
        }
        BigDecimal number = number(value);
        if (number.signum() != 0 && number.compareTo(BigDecimal.ONE) != 0) {
            throw isNot(value, "true or false");
        }
        return number.signum() != 0;
    }

    /** A date counts as its midnight in UTC. */
    static Instant time(Object value) throws BadValueException {
        if (value instanceof Instant time) {
            return time;
        }
        if (value instanceof LocalDate date) {
            return date.atStartOfDay(ZoneOffset.UTC).toInstant();
        }
        if (value instanceof String text) {
            return (Instant) parsed(text, Type.TIMESTAMP);
        }
        throw isNot(value, "a date or a time");
    }

    /** Reads text as a field of a message would. */
    private static Object parsed(String text, Type type) throws BadValueException {
        return CellValues.read(type, new Cell(text, Cell.Kind.UNTYPED), Spelling.STANDARD);
    }

    static BadValueException isNot(Object value, String what) {
        return new BadValueException(shown(value) + " is not " + what);
    }

    /** The start of a value, for a message. */
    static String shown(Object value) {
        String text = value instanceof Double ? value.toString() : ValueText.of(value);
        String start = text.codePointCount(0, text.length()) > SHOWN_CHARS
                ? text.substring(0, text.offsetByCodePoints(0, SHOWN_CHARS)) + "…"
                : text;
        // A dead letter is written as UTF-8, which has no place for half of a surrogate pair.
        String whole = new String(start.getBytes(StandardCharsets.UTF_8), StandardCharsets.UTF_8);
        return value instanceof String ? '"' + whole + '"' : whole;
    }
}
