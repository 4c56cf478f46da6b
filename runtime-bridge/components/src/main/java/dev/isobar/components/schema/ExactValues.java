package dev.isobar.components.schema;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Decimals;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import dev.isobar.components.cell.Cell;
import dev.isobar.components.cell.CellValues;
import dev.isobar.components.cell.Spelling;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Converts a value to another type where that loses nothing, and otherwise says why it cannot. */
public final class ExactValues {
    private static final Set<Type> NUMBERS = Set.of(Type.LONG, Type.DOUBLE, Type.DECIMAL);
    private static final int SHOWN_CHARS = 60;
    private static final int MAX_DECIMAL_BITS = 4 * 2 * Decimals.MAX_DIGITS;

    private ExactValues() {}

    /** Whether a field of one type can be written where a schema has the other, at least for some values. */
    public static boolean isWritable(Type field, Type inSchema) {
        return field.equals(inSchema)
                || inSchema == Type.STRING
                || (NUMBERS.contains(field) && NUMBERS.contains(inSchema));
    }

    /** A value of a message, as a type that has no parts. */
    static Object scalar(Type type, Object value) throws BadValueException {
        if (type == Type.STRING || type == Type.OBJECT) {
            return text(value);
        }
        if (value instanceof Number number && NUMBERS.contains(type)) {
            return type == Type.LONG ? (Object) whole(number) : type == Type.DOUBLE ? real(number) : decimal(number);
        }
        if (type.javaType(true).isInstance(value)) {
            return value;
        }
        if (value instanceof String || value instanceof Long) {
            // As in JSON, so that a time can be text or a count since 1970.
            Cell cell = new Cell(value.toString(), value instanceof Long ? Cell.Kind.NUMBER : Cell.Kind.STRING);
            return CellValues.read(type, cell, Spelling.STANDARD);
        }
        throw mismatch(type, value);
    }

    static BadValueException mismatch(Type type, Object value) throws BadValueException {
        String text = text(value);
        return new BadValueException("%s cannot be read as %s"
                .formatted(text.length() > SHOWN_CHARS ? text.substring(0, SHOWN_CHARS) + "..." : text, type));
    }

    public static long whole(Number number) throws BadValueException {
        if (number instanceof Long whole) {
            return whole;
        }
        try {
            return (number instanceof BigDecimal exact ? exact : new BigDecimal(number.doubleValue())).longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw new BadValueException(text(number) + " is not a whole number that fits in 64 bits");
        }
    }

    /** A whole number in a range, which the schema calls {@code holder}, such as {@code int}. */
    public static long whole(Number number, long min, long max, String holder) throws BadValueException {
        long whole = whole(number);
        if (whole < min || whole > max) {
            throw new BadValueException(whole + " is out of range for the schema's " + holder);
        }
        return whole;
    }

    /** A decimal such as 0.1 passes, because the nearest double is written with the same digits. */
    public static Double real(Number number) throws BadValueException {
        double real = number.doubleValue();
        boolean exact = number instanceof Double
                || number instanceof Float
                || (Double.isFinite(real) && hasSameDigits(number, real, BigDecimal.valueOf(real)));
        if (!exact) {
            throw new BadValueException(text(number) + " has more digits than a double holds");
        }
        return real;
    }

    public static float single(Number number) throws BadValueException {
        float single = number.floatValue();
        boolean exact = number instanceof Double real
                ? real.equals((double) single)
                : Float.isFinite(single) && hasSameDigits(number, single, new BigDecimal(Float.toString(single)));
        if (!exact) {
            throw new BadValueException(text(number) + " has more digits than the schema's float holds");
        }
        return single;
    }

    /** A long is read back from the binary value, and a decimal from the digits that the value is written with. */
    private static boolean hasSameDigits(Number number, double binary, BigDecimal written) throws BadValueException {
        return decimal(number).compareTo(number instanceof Long ? new BigDecimal(binary) : written) == 0;
    }

    public static BigDecimal decimal(Number number) throws BadValueException {
        try {
            return Decimals.checked(number instanceof BigDecimal exact ? exact : new BigDecimal(number.toString()));
        } catch (NumberFormatException notFinite) {
            throw new BadValueException(number + " cannot be a decimal");
        }
    }

    /** A decimal from its two's-complement digits, as both Avro and Confluent's Protobuf type hold it. */
    public static Object decimal(byte[] unscaled, int scale) {
        BigInteger digits = unscaled.length == 0 ? BigInteger.ZERO : new BigInteger(unscaled);
        // Merely counting the digits of a megabyte would take seconds.
        if (digits.bitLength() > MAX_DECIMAL_BITS) {
            return new UnreadableValue("it is a decimal of more than " + 2 * Decimals.MAX_DIGITS + " digits");
        }
        try {
            return Decimals.checked(new BigDecimal(digits, scale));
        } catch (BadValueException e) {
            return new UnreadableValue(BadValueException.reason(e));
        }
    }

    /** Any value as text: JSON for one that has parts. */
    public static String text(Object value) throws BadValueException {
        return ValueText.of(requireNonNull(plain(value)));
    }

    private static @Nullable Object plain(@Nullable Object value) throws BadValueException {
        if (value instanceof UnreadableValue unreadable) {
            throw new BadValueException(unreadable.reason());
        } else if (value instanceof MapValue map) {
            return plain(map.asRow());
        } else if (value instanceof Row row) {
            return new Row(row.fields(), plainItems(row.values()));
        }
        return value instanceof List<?> items ? plainItems(items) : value;
    }

    private static List<@Nullable Object> plainItems(List<?> items) throws BadValueException {
        List<@Nullable Object> plain = new ArrayList<>(items.size());
        for (Object item : items) {
            plain.add(plain(item));
        }
        return plain;
    }

    /** Refuses half of a surrogate pair, which {@link String#getBytes} would replace with a question mark. */
    public static byte[] utf8(String text) throws BadValueException {
        try {
            ByteBuffer bytes = UTF_8.newEncoder().encode(CharBuffer.wrap(text));
            byte[] encoded = new byte[bytes.remaining()];
            bytes.get(encoded);
            return encoded;
        } catch (CharacterCodingException e) {
            throw new BadValueException("it has half of a character, which UTF-8 cannot hold");
        }
    }

    /** A {@code String}, or an {@link UnreadableValue}. */
    public static Object fromUtf8(ByteBuffer bytes) {
        try {
            return UTF_8.newDecoder().decode(bytes).toString();
        } catch (CharacterCodingException e) {
            return new UnreadableValue("it is not UTF-8 text");
        }
    }
}
