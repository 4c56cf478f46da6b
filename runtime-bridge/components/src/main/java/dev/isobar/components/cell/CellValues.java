package dev.isobar.components.cell;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Decimals;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads a cell as a value of its field's type. */
public final class CellValues {

    /** Enough for any double in plain digits. */
    static final int MAX_SPELLED_CHARS = 400;

    private static final Set<String> NO_VALUE = Set.of("", "-", "na", "n/a", "#n/a", "null", "none", "nan", "\\n");

    private static final int LONGEST_NO_VALUE =
            NO_VALUE.stream().mapToInt(String::length).max().orElseThrow();

    private CellValues() {}

    /** For a string or bytes only an empty cell is missing, since NA or None can be a real name. */
    public static boolean isMissing(Type type, Cell cell) {
        if (type == Type.STRING || type == Type.BYTES) {
            return cell.text().isEmpty();
        }
        String text = cell.text().strip();
        return text.length() <= LONGEST_NO_VALUE && NO_VALUE.contains(text.toLowerCase(Locale.ROOT));
    }

    /** Reads a scalar. A list or a record is JSON, which is for a format to read. */
    public static Object read(Type type, Cell cell, Spelling spelling) throws BadValueException {
        if (type == Type.STRING || type == Type.OBJECT) {
            return string(cell.text());
        }
        String text = cell.text().strip();
        if (type != Type.BYTES && text.length() > MAX_SPELLED_CHARS) {
            throw new BadValueException("the value has more than " + MAX_SPELLED_CHARS + " characters");
        }
        Spelling.Finding finding = spelling.finding();
        if (finding != null && finding.mixed()) {
            throw new BadValueException("\"" + text + "\" is not read. " + finding.evidence()
                    + ". Mend the file, or state one under \"Written as\"");
        }
        try {
            return switch (type.kind()) {
                case LONG -> whole(text, number(cell, spelling));
                case DOUBLE -> finite(text, number(cell, spelling));
                case DECIMAL -> Decimals.checked(number(cell, spelling));
                case BOOLEAN -> flag(text);
                case DATE -> Timestamps.readDate(text, spelling);
                case TIMESTAMP -> Timestamps.read(text, spelling);
                case BYTES -> bytes(text);
                case STRING, OBJECT, LIST, RECORD -> throw new BadValueException("a cell cannot be read as " + type);
            };
        } catch (BadValueException e) {
            throw finding == null ? e : new BadValueException(e.getMessage() + ". " + finding.evidence());
        }
    }

    /** Null unless this part of the text is a time that exists, written as ISO 8601 in UTC. */
    public static @Nullable Instant isoInUtc(String text, int from, int to) {
        return Timestamps.isoInUtc(text, from, to);
    }

    public static boolean isReadable(Type type, Cell cell, Spelling spelling) {
        try {
            return read(type, cell, spelling) != null;
        } catch (BadValueException e) {
            return false;
        }
    }

    /** Whether the cell is a time that means the same in any zone. */
    public static boolean hasZone(Cell cell, Spelling spelling) {
        return Timestamps.hasZone(cell.text().strip(), spelling);
    }

    private static String string(String text) throws BadValueException {
        int at = ValueText.loneSurrogateIn(text, 0);
        if (at >= 0) {
            throw new BadValueException("the text has half of a character, \\u%04x, as if it had been cut"
                    .formatted((int) text.charAt(at)));
        }
        return text;
    }

    private static Bytes bytes(String text) throws BadValueException {
        try {
            return Bytes.fromBase64(text);
        } catch (IllegalArgumentException e) {
            throw new BadValueException("the value is not Base64");
        }
    }

    static BigDecimal number(Cell cell, Spelling spelling) throws BadValueException {
        String text = cell.text().strip();
        try {
            return cell.kind() == Cell.Kind.NUMBER ? new BigDecimal(text) : LocalNumbers.read(text, spelling);
        } catch (NumberFormatException e) {
            throw new BadValueException("\"" + text + "\" is not a number");
        }
    }

    private static long whole(String text, BigDecimal number) throws BadValueException {
        try {
            return number.longValueExact();
        } catch (ArithmeticException e) {
            throw new BadValueException(
                    "\"" + text + "\" is not a whole number of up to 18 digits. Make the field a decimal");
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
