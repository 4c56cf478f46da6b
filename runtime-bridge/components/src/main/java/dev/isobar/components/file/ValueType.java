package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Set;

/** The type that a field's cells are read as. */
public enum ValueType {
    STRING,
    LONG,
    DOUBLE,
    BOOLEAN,
    TIMESTAMP;

    private static final int MAX_SPELLED_CHARS = 100;
    private static final Set<String> NO_VALUE = Set.of("", "-", "na", "n/a", "#n/a", "null", "none", "nan", "\\n");

    private static final int LONGEST_NO_VALUE =
            NO_VALUE.stream().mapToInt(String::length).max().orElseThrow();

    /** For a string only an empty cell is missing, since NA or None can be a real name. */
    boolean isMissing(RawRecord.Cell cell) {
        if (this == STRING) {
            return cell.text().isEmpty();
        }
        String text = cell.text().strip();
        return text.length() <= LONGEST_NO_VALUE && NO_VALUE.contains(text.toLowerCase(Locale.ROOT));
    }

    Object read(RawRecord.Cell cell, Spelling spelling) throws BadValueException {
        String text = cell.text().strip();
        if (this != STRING && text.length() > MAX_SPELLED_CHARS) {
            throw new BadValueException("the value has more than " + MAX_SPELLED_CHARS + " characters");
        }
        return switch (this) {
            case STRING -> string(cell.text());
            case LONG -> whole(text, number(cell, spelling));
            case DOUBLE -> finite(text, number(cell, spelling));
            case BOOLEAN -> flag(text);
            case TIMESTAMP -> Timestamps.read(text, spelling);
        };
    }

    private static String string(String text) throws BadValueException {
        if (text.indexOf('\uFFFD') >= 0) {
            throw new BadValueException("\"" + text
                    + "\" has bytes that the source's encoding does not allow. Choose the file's encoding there");
        }
        return text;
    }

    private static BigDecimal number(RawRecord.Cell cell, Spelling spelling) throws BadValueException {
        String text = cell.text().strip();
        try {
            return new BigDecimal(cell.kind() == RawRecord.Kind.NUMBER ? text : LocalNumbers.plain(text, spelling));
        } catch (NumberFormatException e) {
            throw new BadValueException("\"" + text + "\" is not a number");
        }
    }

    private static long whole(String text, BigDecimal number) throws BadValueException {
        try {
            return number.longValueExact();
        } catch (ArithmeticException e) {
            throw new BadValueException(
                    "\"" + text + "\" is not a whole number of up to 18 digits. Make the field a double");
        }
    }

    private static double finite(String text, BigDecimal number) throws BadValueException {
        double value = number.doubleValue();
        if (Double.isInfinite(value)) {
            throw new BadValueException("\"" + text + "\" is too large");
        }
        return value;
    }

    private static boolean flag(String text) throws BadValueException {
        return switch (text.toLowerCase(Locale.ROOT)) {
            case "true", "t", "yes", "y", "1" -> true;
            case "false", "f", "no", "n", "0" -> false;
            default -> throw new BadValueException("\"" + text + "\" is neither true nor false");
        };
    }
}
