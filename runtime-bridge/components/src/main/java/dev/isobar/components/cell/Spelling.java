package dev.isobar.components.cell;

import java.io.Serializable;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * How one column writes its numbers and times.
 *
 * @param currency the sign that may stand before or after a number, or nothing
 * @param unit null where only a number's count of digits can tell
 * @param pattern null for the usual spellings
 * @param zone for times that have no offset
 * @param finding null unless {@link Conventions} settled this from the column's values
 */
public record Spelling(
        DecimalMark decimalMark,
        String currency,
        DateOrder dateOrder,
        @Nullable EpochUnit unit,
        @Nullable TimePattern pattern,
        ZoneId zone,
        @Nullable Finding finding)
        implements Serializable {
    /** Nothing is stated, as for a file whose columns are yet to be settled. */
    public static final Spelling AUTO =
            new Spelling(DecimalMark.AUTO, "", DateOrder.AUTO, null, null, ZoneOffset.UTC, null);

    /** As programs write, and so for messages. */
    public static final Spelling STANDARD = AUTO.with(DecimalMark.POINT);

    /**
     * What a column's values showed.
     *
     * @param evidence a sentence that names those values and their places
     * @param mixed whether they contradict one another
     */
    public record Finding(String evidence, boolean mixed) implements Serializable {}

    /**
     * With one convention as a drawing spells it: {@code point}, {@code comma}, {@code day-first}, {@code month-first}, a
     * unit such as {@code seconds}, or else a pattern of {@link java.time.format.DateTimeFormatter}. Empty text changes
     * nothing.
     */
    public Spelling as(String convention) {
        return switch (convention) {
            case "" -> this;
            case "point" -> with(DecimalMark.POINT);
            case "comma" -> with(DecimalMark.COMMA);
            case "day-first" -> with(DateOrder.DAY_FIRST);
            case "month-first" -> with(DateOrder.MONTH_FIRST);
            case "seconds", "milliseconds", "microseconds", "nanoseconds" ->
                withTimes(EpochUnit.valueOf(convention.toUpperCase(Locale.ROOT)), null);
            default -> withTimes(null, new TimePattern(convention, null));
        };
    }

    /** For a pattern with no year: its dates lie in the twelve months up to this day, such as {@code 2024-03-31}. */
    public Spelling until(String day) {
        return pattern == null ? this : withTimes(unit, new TimePattern(pattern.text(), LocalDate.parse(day)));
    }

    /** With a zone such as {@code Europe/Berlin}. */
    public Spelling zone(String id) {
        return new Spelling(decimalMark, currency, dateOrder, unit, pattern, ZoneId.of(id), finding);
    }

    public Spelling currency(String sign) {
        return new Spelling(decimalMark, sign, dateOrder, unit, pattern, zone, finding);
    }

    public Spelling with(DecimalMark mark) {
        return new Spelling(mark, currency, dateOrder, unit, pattern, zone, finding);
    }

    public Spelling with(DateOrder order) {
        return new Spelling(decimalMark, currency, order, unit, pattern, zone, finding);
    }

    Spelling with(Finding found) {
        return new Spelling(decimalMark, currency, dateOrder, unit, pattern, zone, found);
    }

    private Spelling withTimes(@Nullable EpochUnit newUnit, @Nullable TimePattern newPattern) {
        return new Spelling(decimalMark, currency, dateOrder, newUnit, newPattern, zone, finding);
    }
}
