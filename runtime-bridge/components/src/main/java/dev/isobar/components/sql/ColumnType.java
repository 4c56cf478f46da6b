package dev.isobar.components.sql;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.io.NumberOutput;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Type;
import dev.isobar.api.ValueText;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Which values a column holds unchanged. Databases round a number, drop the end of a time and cut trailing spaces with no
 * error, so each value is checked here before it is sent.
 */
sealed interface ColumnType {
    /** For a size that has no limit. */
    int ANY = Integer.MAX_VALUE;

    /** The type that Propose offers. */
    Type proposed();

    /**
     * The value as the column takes it: a String, Long, BigDecimal, Double, Boolean, {@link Bytes}, LocalDate,
     * LocalDateTime or OffsetDateTime.
     *
     * @throws BadValueException if the value is of a kind that the column cannot hold at all
     */
    Object parameter(Object value) throws BadValueException, Inexact;

    /** As {@link #parameter}, for a value that is only compared with the column. */
    default Object compared(Object value) throws BadValueException, Inexact {
        return parameter(value);
    }

    /** The column would hold another value than the one given, so no row has that value. */
    final class Inexact extends Exception {
        private static final long serialVersionUID = 1;

        Inexact(Object value, String why) {
            super(Conversions.shown(value) + " " + why, null, false, false);
        }
    }

    /**
     * Any value goes into it as text.
     *
     * @param limit in characters, or in bytes of the {@code encoding} if there is one
     * @param padded whether the database fills it up with spaces
     */
    record Text(int limit, boolean padded, Optional<Charset> encoding, Type proposed) implements ColumnType {
        static Text of(int limit, boolean padded) {
            return new Text(limit, padded, Optional.empty(), Type.STRING);
        }

        static Text ofBytes(int limit, boolean padded, Charset encoding) {
            return new Text(limit, padded, Optional.of(encoding), Type.STRING);
        }

        @Override
        public String parameter(Object value) throws Inexact {
            String text = compared(value);
            int length =
                    encoding.isPresent() ? text.getBytes(encoding.get()).length : text.codePointCount(0, text.length());
            if (length > limit) {
                throw new Inexact(
                        text, "is longer than its " + limit + (encoding.isPresent() ? " bytes" : " characters"));
            }
            if (padded && text.endsWith(" ")) {
                throw new Inexact(text, "ends in a space, which a column of fixed length cannot tell from its padding");
            }
            return text;
        }

        @Override
        public String compared(Object value) throws Inexact {
            String text = unicode(ValueText.of(value));
            if (encoding.isPresent()
                    && !encoding.get().name().startsWith("UTF")
                    && !encoding.get().newEncoder().canEncode(text)) {
                throw new Inexact(text, "has a character that its encoding, " + encoding.get() + ", lacks");
            }
            return text;
        }
    }

    /**
     * JSON that the database parses.
     *
     * @param onlyDoubles whether it keeps each number with a fraction as a double
     */
    record Json(boolean onlyDoubles) implements ColumnType {
        private static final JsonFactory JSON = new JsonFactory();

        @Override
        public Type proposed() {
            return Type.STRING;
        }

        /** A string is taken as the text of JSON. */
        @Override
        public String parameter(Object value) throws BadValueException, Inexact {
            String json = unicode(value instanceof String text ? text : JsonRows.text(value));
            if (onlyDoubles) {
                checkNumbers(json);
            }
            return json;
        }

        private static void checkNumbers(String json) throws BadValueException, Inexact {
            try (JsonParser parser = JSON.createParser(json)) {
                for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                    if (token.isNumeric()
                            && (token == JsonToken.VALUE_NUMBER_FLOAT
                                    || parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER)) {
                        checkDouble(parser.getText());
                    }
                }
            } catch (IOException | NumberFormatException e) {
                throw Conversions.isNot(json, "JSON");
            }
        }

        /** The message has the number as it is written, since the plain digits of 1e999999999 would fill the memory. */
        private static void checkDouble(String written) throws BadValueException, Inexact {
            double nearest = Double.parseDouble(written);
            if (Double.isInfinite(nearest) || Conversions.number(nearest).compareTo(new BigDecimal(written)) != 0) {
                throw new Inexact(written, "would be rounded to " + nearest);
            }
        }
    }

    record Whole(long least, long most, Type proposed) implements ColumnType {
        /** Every database refuses a number that is too large for a narrower column. */
        static final Whole LONG = new Whole(Long.MIN_VALUE, Long.MAX_VALUE, Type.LONG);

        @Override
        public Long parameter(Object value) throws BadValueException, Inexact {
            if (value instanceof Long whole && whole >= least && whole <= most) {
                return whole;
            }
            BigDecimal number = Conversions.number(value);
            if (number.stripTrailingZeros().scale() > 0) {
                throw new Inexact(value, "is not a whole number");
            }
            if (number.compareTo(BigDecimal.valueOf(least)) < 0 || number.compareTo(BigDecimal.valueOf(most)) > 0) {
                throw new Inexact(value, "is not between " + least + " and " + most);
            }
            return number.longValueExact();
        }
    }

    /** A decimal with its point at a fixed place. */
    record FixedPoint(int precision, int scale) implements ColumnType {
        @Override
        public Type proposed() {
            return Type.DECIMAL;
        }

        @Override
        public BigDecimal parameter(Object value) throws BadValueException, Inexact {
            BigDecimal number = Conversions.number(value);
            if (number.signum() != 0 && number.stripTrailingZeros().scale() > scale) {
                throw new Inexact(value, "would be rounded to " + scale + " decimal places");
            }
            if (number.signum() != 0 && number.precision() - number.scale() > precision - scale) {
                throw new Inexact(value, "has more than " + (precision - scale) + " digits before its point");
            }
            return number.setScale(Math.max(0, scale), RoundingMode.UNNECESSARY);
        }
    }

    /** A decimal with this many significant digits, wherever its point is. */
    record Decimal(int digits) implements ColumnType {
        @Override
        public Type proposed() {
            return Type.DECIMAL;
        }

        @Override
        public BigDecimal parameter(Object value) throws BadValueException, Inexact {
            BigDecimal number = Conversions.number(value);
            if (number.precision() > digits && number.stripTrailingZeros().precision() > digits) {
                throw new Inexact(value, "would be rounded to " + digits + " digits");
            }
            return number;
        }
    }

    /**
     * A binary floating-point number. It holds a value if it prints as the same digits.
     *
     * @param finite whether it lacks NaN and the infinities
     * @param scale the decimal places that the database rounds it to
     */
    record Floating(boolean single, boolean finite, int scale) implements ColumnType {
        static final Floating DOUBLE = new Floating(false, true, ANY);

        @Override
        public Type proposed() {
            return Type.DOUBLE;
        }

        @Override
        public Double parameter(Object value) throws BadValueException, Inexact {
            if (value instanceof Double number && !Double.isFinite(number)) {
                if (finite) {
                    throw new Inexact(value, "is not a finite number");
                }
                return number;
            }
            if (value instanceof Double number && !single && scale == ANY) {
                return number;
            }
            BigDecimal number = Conversions.number(value);
            double nearest = single ? number.floatValue() : number.doubleValue();
            if (Double.isInfinite(nearest)) {
                throw new Inexact(value, "is too large");
            }
            if (Conversions.number(printed(nearest)).compareTo(number) != 0) {
                throw new Inexact(value, "would be rounded to " + printed(nearest));
            }
            if (number.stripTrailingZeros().scale() > scale) {
                throw new Inexact(value, "would be rounded to " + scale + " decimal places");
            }
            return nearest;
        }

        /** The single-precision 0.1 is 0.1 again, and not 0.10000000149011612. */
        double printed(double stored) {
            return single
                    ? Double.parseDouble(NumberOutput.toString((float) stored, /* useFastWriter= */ true))
                    : stored;
        }
    }

    record Flag() implements ColumnType {
        @Override
        public Type proposed() {
            return Type.BOOLEAN;
        }

        @Override
        public Boolean parameter(Object value) throws BadValueException {
            return Conversions.flag(value);
        }
    }

    record Day() implements ColumnType {
        @Override
        public Type proposed() {
            return Type.DATE;
        }

        @Override
        public LocalDate parameter(Object value) throws BadValueException, Inexact {
            OffsetDateTime time = inCalendar(value);
            if (!time.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                throw new Inexact(value, "would lose its time of day");
            }
            return time.toLocalDate();
        }
    }

    /**
     * A date and a time. Without a zone it holds UTC, whatever the zones of the worker and the server.
     *
     * @param step the difference between two neighbouring values
     */
    record Timestamp(boolean zoned, Duration step) implements ColumnType {
        private static final int NANO_DIGITS = 9;

        static Timestamp withDigits(boolean zoned, int digits) {
            return new Timestamp(zoned, Duration.ofNanos((long)
                    Math.pow(10, NANO_DIGITS - Math.min(digits, NANO_DIGITS))));
        }

        @Override
        public Type proposed() {
            return Type.TIMESTAMP;
        }

        @Override
        public Object parameter(Object value) throws BadValueException, Inexact {
            OffsetDateTime time = inCalendar(value);
            if (time.toLocalTime().toNanoOfDay() % step.toNanos() != 0) {
                throw new Inexact(
                        value,
                        "would be rounded to "
                                + BigDecimal.valueOf(step.toNanos(), NANO_DIGITS)
                                        .stripTrailingZeros()
                                        .toPlainString() + " s");
            }
            return zoned ? time : time.toLocalDateTime();
        }
    }

    /** A time of day, which a field has as text, with this many digits after the seconds. */
    record TimeOfDay(int digits) implements ColumnType {
        private static final Pattern FRACTION = Pattern.compile("\\.(\\d*[1-9])");

        @Override
        public Type proposed() {
            return Type.STRING;
        }

        @Override
        public String parameter(Object value) throws BadValueException, Inexact {
            if (!(value instanceof String text)) {
                throw Conversions.isNot(value, "the text of a time of day");
            }
            Matcher fraction = FRACTION.matcher(text);
            if (fraction.find() && fraction.group(1).length() > digits) {
                throw new Inexact(value, "would be rounded to " + digits + " digits after the seconds");
            }
            return text;
        }
    }

    /** Bytes. A {@code padded} column fills itself up with zeros. */
    record Binary(int limit, boolean padded) implements ColumnType {
        @Override
        public Type proposed() {
            return Type.BYTES;
        }

        /** Any other value goes in as its text, in UTF-8. */
        @Override
        public Bytes parameter(Object value) throws Inexact {
            Bytes bytes = value instanceof Bytes given
                    ? given
                    : Bytes.of(
                            value instanceof byte[] array
                                    ? array
                                    : unicode(ValueText.of(value)).getBytes(StandardCharsets.UTF_8));
            if (padded ? bytes.length() != limit : bytes.length() > limit) {
                throw new Inexact(
                        value,
                        "has " + bytes.length() + " bytes, and the column holds " + (padded ? "exactly " : "") + limit);
            }
            return bytes;
        }
    }

    /** One of a list of words. Given any other, a database may pick one that is similar, or the one with that number. */
    record Choice(List<String> words) implements ColumnType {
        @Override
        public Type proposed() {
            return Type.STRING;
        }

        @Override
        public String parameter(Object value) throws Inexact {
            String text = ValueText.of(value);
            if (!words.contains(text)) {
                throw new Inexact(value, "is none of " + String.join(", ", words));
            }
            return text;
        }
    }

    /** A column that keeps each value in the value's own type, as in SQLite. */
    record Dynamic(boolean prefersNumbers, Type proposed) implements ColumnType {
        private static final Pattern NUMBER =
                Pattern.compile("\\s*+[-+]?(\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d++)?\\s*+");

        @Override
        public Object parameter(Object value) throws BadValueException, Inexact {
            if (value instanceof Bytes) {
                return value;
            }
            if (value instanceof Boolean || value instanceof Long) {
                return Whole.LONG.parameter(value);
            }
            if (value instanceof Double) {
                return Floating.DOUBLE.parameter(value);
            }
            String text = unicode(ValueText.of(value));
            if (!prefersNumbers || !NUMBER.matcher(text).matches()) {
                return text;
            }
            BigDecimal number = Conversions.number(text);
            boolean whole = number.stripTrailingZeros().scale() <= 0
                    && number.toBigInteger().bitLength() < Long.SIZE;
            ColumnType storage = whole ? Whole.LONG : Floating.DOUBLE;
            Object stored = storage.parameter(number);
            if (value instanceof String
                    && proposed != Type.DECIMAL
                    && !ValueText.of(stored).equals(text)) {
                throw new Inexact(value, "would become the number " + stored);
            }
            return stored;
        }
    }

    /** A type such as uuid, which the database reads from text. */
    record Other() implements ColumnType {
        @Override
        public Type proposed() {
            return Type.STRING;
        }

        @Override
        public String parameter(Object value) throws Inexact {
            return unicode(ValueText.of(value));
        }
    }

    /** Drivers send a question mark for half of a surrogate pair. */
    private static String unicode(String text) throws Inexact {
        if (ValueText.loneSurrogateIn(text, 0) >= 0) {
            throw new Inexact(text, "has half of a character, as if it had been cut");
        }
        return text;
    }

    /** SQL's calendar has the years 1 to 9999. Beyond them, drivers write another year or infinity. */
    static OffsetDateTime inCalendar(Object value) throws BadValueException, Inexact {
        Instant time = Conversions.time(value);
        long seconds = time.getEpochSecond();
        if (seconds < LocalDate.of(1, 1, 1).toEpochSecond(LocalTime.MIDNIGHT, ZoneOffset.UTC)
                || seconds > LocalDate.of(9999, 12, 31).toEpochSecond(LocalTime.MAX, ZoneOffset.UTC)) {
            throw new Inexact(value, "is outside the years 1 to 9999");
        }
        return time.atOffset(ZoneOffset.UTC);
    }
}
