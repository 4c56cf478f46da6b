package dev.isobar.components.testing;

import dev.isobar.api.Bytes;
import dev.isobar.api.Decimals;
import dev.isobar.api.Field;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/**
 * Makes types and values from a seed. Half of the values are everyday ones, and the others lie at the edges of their type,
 * or look like another type.
 */
public final class RandomValues {
    /** Every scalar type but {@code object}. */
    public static final List<Type> SCALARS = List.of(
            Type.STRING, Type.LONG, Type.DOUBLE, Type.DECIMAL, Type.BOOLEAN, Type.DATE, Type.TIMESTAMP, Type.BYTES);

    private static final List<String> ODD_TEXTS = List.of(
            "",
            " ",
            " a ",
            "null",
            "NA",
            "-",
            "007",
            "1e3",
            "true",
            "a,b;c|d\te",
            "\"",
            "say \"hi\"",
            "it's",
            "a\nb",
            "a\r\n",
            "\\",
            "\\n",
            "\0",
            "=1+1",
            "{\"a\":1}",
            "[1]",
            "{",
            "é",
            "e\u0301",
            "日本語",
            "😀",
            "\uFFFD",
            "\uFEFFa",
            "\u2028",
            "cut \ud83d",
            "x".repeat(5_000));

    private final Random random;
    private final boolean everyday;

    public RandomValues(long seed) {
        this(seed, false);
    }

    private RandomValues(long seed, boolean everyday) {
        this.random = new Random(seed);
        this.everyday = everyday;
    }

    /** Makes only everyday values, which nothing has a reason to reject. */
    public static RandomValues everyday(long seed) {
        return new RandomValues(seed, true);
    }

    /** A type with lists and records nested at most this deep. */
    public Type type(int depth) {
        return switch (depth == 0 ? 2 : random.nextInt(5)) {
            case 0 -> new Type.ListOf(type(depth - 1), random.nextBoolean());
            case 1 -> new Type.RecordOf(fields(depth - 1));
            default -> oneOf(SCALARS);
        };
    }

    /** One to five fields, named {@code f0}, {@code f1} and so on, of which some are optional. */
    public List<Field> fields(int depth) {
        return IntStream.range(0, 1 + random.nextInt(5))
                .mapToObj(i -> new Field("f" + i, type(depth), random.nextInt(3) == 0))
                .toList();
    }

    public Row row(List<Field> fields) {
        List<Object> values = new ArrayList<>();
        fields.forEach(field -> values.add(value(field.type(), field.optional())));
        return new Row(fields.stream().map(Field::name).toList(), values);
    }

    /** Null one time in four if it is optional. */
    public Object value(Type type, boolean optional) {
        if (optional && random.nextInt(4) == 0) {
            return null;
        }
        return switch (type.kind()) {
            case STRING, OBJECT -> either(() -> "item " + random.nextInt(1_000), () -> oneOf(ODD_TEXTS));
            case LONG -> either(() -> (long) random.nextInt(), this::oddLong);
            case DOUBLE -> either(() -> random.nextInt(1_000_000) / 100.0, this::oddDouble);
            case DECIMAL -> either(() -> BigDecimal.valueOf(random.nextInt(), 2), this::oddDecimal);
            case BOOLEAN -> random.nextBoolean();
            case DATE -> either(() -> LocalDate.ofEpochDay(random.nextInt(24_000)), this::oddDate);
            case TIMESTAMP -> either(() -> Instant.ofEpochMilli(random.nextLong(2_000_000_000_000L)), this::oddTime);
            case BYTES -> either(() -> bytes(4 + random.nextInt(12)), this::oddBytes);
            case LIST -> list((Type.ListOf) type);
            case RECORD -> row(((Type.RecordOf) type).fields());
        };
    }

    private List<Object> list(Type.ListOf type) {
        List<Object> items = new ArrayList<>();
        for (int left = random.nextInt(4); left > 0; left--) {
            items.add(value(type.item(), type.optional()));
        }
        return items;
    }

    private Object oddLong() {
        return oneOf(List.of(0L, -1L, Long.MIN_VALUE, Long.MAX_VALUE, (1L << 53) + 1, 1L << 31, random.nextLong()));
    }

    private Object oddDouble() {
        return oneOf(List.of(
                0.0,
                -0.0,
                0.1 + 0.2,
                12345678.9,
                0.0005,
                Double.parseDouble("2e23"),
                Double.MIN_VALUE,
                Double.MAX_VALUE,
                Double.NaN,
                Double.NEGATIVE_INFINITY,
                random.nextDouble(),
                Double.longBitsToDouble(random.nextLong())));
    }

    private Object oddDecimal() {
        String nines = "9".repeat(Decimals.MAX_DIGITS);
        return oneOf(List.of(
                BigDecimal.ZERO,
                new BigDecimal("1.00"),
                new BigDecimal("1.250"),
                new BigDecimal("-0.0000001"),
                new BigDecimal("12345678901234.56"),
                new BigDecimal(nines + "." + nines),
                new BigDecimal(new BigInteger(120, random).negate(), random.nextInt(40))));
    }

    private Object oddDate() {
        return oneOf(List.of(
                LocalDate.of(1, 1, 1),
                LocalDate.of(1582, 10, 10),
                LocalDate.of(1969, 12, 31),
                LocalDate.of(2024, 2, 29),
                LocalDate.of(9999, 12, 31),
                LocalDate.of(10_000, 1, 1),
                LocalDate.of(-44, 3, 15)));
    }

    private Object oddTime() {
        return Instant.parse(oneOf(List.of(
                "1970-01-01T00:00:00Z",
                "1969-12-31T23:59:59.999Z",
                "2040-06-01T12:00:00.123456Z",
                "2024-03-31T01:30:00.123456789Z",
                "2024-10-27T00:30:00Z",
                "0001-01-01T00:00:00Z",
                "9999-12-31T23:59:59Z",
                "+10000-01-01T00:00:00Z")));
    }

    private Object oddBytes() {
        return oneOf(List.of(
                bytes(0), Bytes.of(new byte[] {0}), Bytes.of(Base64.getDecoder().decode("null")), bytes(3_000)));
    }

    private Bytes bytes(int length) {
        byte[] content = new byte[length];
        random.nextBytes(content);
        return Bytes.of(content);
    }

    private Object either(Supplier<Object> usual, Supplier<Object> odd) {
        return (everyday || random.nextBoolean() ? usual : odd).get();
    }

    private <T> T oneOf(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
