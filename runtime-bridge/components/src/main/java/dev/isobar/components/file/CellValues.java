package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.api.Type;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Set;

/** Reads a cell as a value of its field's type. */
final class CellValues {

    private static final int MAX_SPELLED_CHARS = 100;
    private static final Set<String> NO_VALUE = Set.of("", "-", "na", "n/a", "#n/a", "null", "none", "nan", "\\n");

    private static final int LONGEST_NO_VALUE =
            NO_VALUE.stream().mapToInt(String::length).max().orElseThrow();

    private CellValues() {}

    /** For a string only an empty cell is missing, since NA or None can be a real name. */
    static boolean isMissing(Type type, RawRecord.Cell cell) {
        if (type == Type.STRING) {
            return cell.text().isEmpty();
        }
        String text = cell.text().strip();
        return text.length() <= LONGEST_NO_VALUE && NO_VALUE.contains(text.toLowerCase(Locale.ROOT));
    }

    static Object read(Type type, RawRecord.Cell cell, Spelling spelling) throws BadValueException {
        String text = cell.text().strip();
        if (type != Type.STRING && text.length() > MAX_SPELLED_CHARS) {
            throw new BadValueException("the value has more than " + MAX_SPELLED_CHARS + " characters");
        }
        return switch (type.kind()) {
            case STRING, OBJECT -> string(cell.text());
            case LONG -> whole(text, number(cell, spelling));
            case DOUBLE -> finite(text, number(cell, spelling));
            case DECIMAL -> Decimals.checked(number(cell, spelling));
            case DATE -> LocalDate.ofInstant(Timestamps.read(text, spelling), ZoneOffset.UTC);
            case BYTES, LIST, RECORD -> throw new BadValueException("a cell cannot be read as " + type);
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
