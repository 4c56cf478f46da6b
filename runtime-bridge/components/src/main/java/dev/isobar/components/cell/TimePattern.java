package dev.isobar.components.cell;

import java.io.Serializable;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.MonthDay;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pattern of {@link DateTimeFormatter}, with English names in any letter case. A run of spaces counts as one. */
public final class TimePattern implements Serializable {
    private static final long serialVersionUID = 1;
    private static final Pattern SPACES = Pattern.compile("\\h+");
    private static final Pattern QUOTED = Pattern.compile("'[^']*'");

    /** Spellings that have one reading only, so that they need not be stated. */
    static final List<TimePattern> UNAMBIGUOUS = Stream.of(
                    "yyyyMMdd",
                    "yyyyMMddHHmmss",
                    "yyyyMMdd'T'HHmmss[X]",
                    "yyyy-MM",
                    "MMM yyyy",
                    "MMMM yyyy",
                    "EEE MMM d HH:mm:ss ['UTC' ]['GMT' ][Z ]yyyy")
            .map(text -> new TimePattern(text, null))
            .toList();

    private final String text;
    private final @Nullable LocalDate until;
    private transient @Nullable DateTimeFormatter formatter;

    /** A date with no year is the latest that is not after {@code until}, or if that is null, not after tomorrow. */
    TimePattern(String text, @Nullable LocalDate until) {
        this.text = text;
        this.until = until;
    }

    public String text() {
        return text;
    }

    /** Whether the value has this shape. It may still name a day that does not exist. */
    boolean matches(String value) {
        String spaced = SPACES.matcher(value).replaceAll(" ");
        ParsePosition position = new ParsePosition(0);
        return formatter().parseUnresolved(spaced, position) != null && position.getIndex() == spaced.length();
    }

    /** Throws a {@link DateTimeException} for a value that does not fit. */
    WrittenTime read(String value) {
        TemporalAccessor parts = formatter().parse(SPACES.matcher(value).replaceAll(" "));
        LocalDate date = parts.query(TemporalQueries.localDate());
        LocalTime time = parts.query(TemporalQueries.localTime());
        if (time == null
                && Stream.of(ChronoField.values()).anyMatch(part -> part.isTimeBased() && parts.isSupported(part))) {
            throw new DateTimeException("The time of day is incomplete");
        }
        ZoneOffset offset = parts.query(TemporalQueries.offset());
        return new WrittenTime(
                (date == null ? completed(parts) : date).atTime(time == null ? LocalTime.MIDNIGHT : time),
                offset == null ? parts.query(TemporalQueries.zoneId()) : offset);
    }

    /** The date of a value that lacks its day or its year. */
    private LocalDate completed(TemporalAccessor parts) {
        if (parts.isSupported(ChronoField.YEAR)) {
            if (parts.isSupported(ChronoField.DAY_OF_MONTH)) {
                throw new DateTimeException("The month is missing");
            }
            Month month = parts.isSupported(ChronoField.MONTH_OF_YEAR) ? Month.from(parts) : Month.JANUARY;
            return LocalDate.of(parts.get(ChronoField.YEAR), month, 1);
        }
        MonthDay day = MonthDay.from(parts);
        LocalDate last = until == null ? LocalDate.now(ZoneOffset.UTC).plusDays(1) : until;
        return LocalDate.of(
                last.getYear() - (day.isAfter(MonthDay.from(last)) ? 1 : 0), day.getMonth(), day.getDayOfMonth());
    }

    private DateTimeFormatter formatter() {
        if (formatter == null) {
            DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder()
                    .parseCaseInsensitive()
                    .appendPattern(SPACES.matcher(text).replaceAll(" "));
            // The strict style, which refuses February 30, resolves yyyy only if it knows the era.
            if (QUOTED.matcher(text).replaceAll("").contains("y")) {
                builder.parseDefaulting(ChronoField.ERA, 1);
            }
            formatter = builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
        }
        return formatter;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TimePattern that && text.equals(that.text) && Objects.equals(until, that.until);
    }

    @Override
    public int hashCode() {
        return Objects.hash(text, until);
    }
}
