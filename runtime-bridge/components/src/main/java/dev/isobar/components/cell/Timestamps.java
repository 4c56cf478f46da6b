package dev.isobar.components.cell;

import dev.isobar.api.BadValueException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads a date with an optional time: in a stated pattern, as a count since 1970, or in one of the usual spellings. */
final class Timestamps {
    private static final Pattern FORM = Pattern.compile(
            "(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6},? )?"
                    + "(?<a>\\d{1,4}|[a-z]{3,9})(?:st|nd|rd|th)?(?<mark>[-/., ]+)(?<b>\\d{1,2}|[a-z]{3,9})(?:st|nd|rd|th)?[-/., ]+(?<c>\\d{1,4})"
                    + "(?:[T,: ]+(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
                    + "\\h?(?<half>[AP]M)? ?(?<zone>Z|UTC|GMT|(?:UTC|GMT)?[-+]\\d\\d(?::?\\d\\d)?)?(?:(?<=[\\dZ])\\[[\\w/+-]+])?)?",
            Pattern.CASE_INSENSITIVE);
    private static final Pattern YEAR_LAST =
            Pattern.compile("(?:\\p{Alpha}{3,9},? )?(\\d{1,2})([-/., ]+)(\\d{1,2})[-/., ]+\\d{4}");
    private static final Pattern COUNT = Pattern.compile("-?(\\d+)(?:\\.\\d+)?|\\d\\.\\d+[eE]\\+?\\d\\d?");
    private static final Pattern COMPACT = Pattern.compile("(?:19|20|21)\\d{6}(?:\\d{6})?");

    /** ISO 8601 gives a sign to years outside 0 to 9999. */
    private static final Pattern SIGNED_YEAR = Pattern.compile("[-+]\\d{4,10}-\\d\\d-\\d\\d(T.*Z)?");

    /** By the number of a second's decimals. */
    private static final int[] NANOS_PER_LAST_DIGIT =
            IntStream.iterate(1_000_000_000, nanos -> nanos / 10).limit(10).toArray();

    /** Beyond any two digits. */
    private static final int NO_PAIR = 100;

    private static final int LAST_YEAR = 9999;

    private Timestamps() {}

    static Instant read(String text, Spelling spelling) throws BadValueException {
        try {
            Instant usual = spelling.pattern() == null ? isoInUtc(text, 0, text.length()) : null;
            if (usual != null) {
                return usual;
            }
            WrittenTime time = written(text, spelling);
            ZoneId zone = Objects.requireNonNullElse(time.zone(), spelling.zone());
            List<ZoneOffset> offsets = zone.getRules().getValidOffsets(time.local());
            if (offsets.size() == 1) {
                return time.local().toInstant(offsets.get(0));
            }
            if (offsets.isEmpty() && time.local().toLocalTime().equals(LocalTime.MIDNIGHT)) {
                // Some zones change their clocks at midnight, and a date alone means the start of its day.
                return time.local().toLocalDate().atStartOfDay(zone).toInstant();
            }
            throw new BadValueException("\"" + text + "\" " + (offsets.isEmpty() ? "does not exist" : "occurs twice")
                    + " in " + zone + ", where the clocks change then. It needs an offset");
        } catch (DateTimeException | NumberFormatException e) {
            throw impossible(text, spelling);
        }
    }

    /** The day as it is written, whatever its zone. Spreadsheets add 00:00 to a date, and any other time would be lost. */
    static LocalDate readDate(String text, Spelling spelling) throws BadValueException {
        try {
            LocalDateTime local = written(text, spelling).local();
            if (!local.toLocalTime().equals(LocalTime.MIDNIGHT)) {
                throw new BadValueException("\"" + text + "\" has a time of day. Make the field a timestamp");
            }
            return local.toLocalDate();
        } catch (DateTimeException | NumberFormatException e) {
            throw impossible(text, spelling);
        }
    }

    private static BadValueException impossible(String text, Spelling spelling) {
        TimePattern pattern = spelling.pattern();
        String how = pattern != null
                ? " in the pattern " + pattern.text()
                : spelling.dateOrder() == DateOrder.AUTO || !hasYearLast(text)
                        ? ""
                        : " with the " + (spelling.dateOrder() == DateOrder.DAY_FIRST ? "day" : "month") + " first";
        return new BadValueException("\"" + text + "\" is not a date and time that exists" + how);
    }

    private static WrittenTime written(String text, Spelling spelling) throws BadValueException {
        TimePattern stated = spelling.pattern();
        if (stated != null) {
            return stated.read(text);
        }
        Matcher form = FORM.matcher(text);
        if (form.matches()) {
            String zone = form.group("zone");
            return new WrittenTime(
                    date(form, spelling).atTime(time(form)),
                    zone == null ? null : ZoneId.of(zone.toUpperCase(Locale.ROOT)));
        }
        if (isCount(text) && (spelling.unit() != null || !COMPACT.matcher(text).matches())) {
            ZonedDateTime time = sinceEpoch(text, spelling).atZone(spelling.zone());
            return new WrittenTime(time.toLocalDateTime(), time.getOffset());
        }
        if (SIGNED_YEAR.matcher(text).matches()) {
            return text.endsWith("Z")
                    ? new WrittenTime(LocalDateTime.ofInstant(Instant.parse(text), ZoneOffset.UTC), ZoneOffset.UTC)
                    : new WrittenTime(LocalDate.parse(text).atStartOfDay(), null);
        }
        WrittenTime time = patternOf(text)
                .orElseThrow(() -> new BadValueException("\"" + text
                        + "\" is not a date such as 2024-03-31 14:05. Give its pattern under \"Written as\""))
                .read(text);
        return text.contains("UTC") || text.contains("GMT") ? new WrittenTime(time.local(), ZoneOffset.UTC) : time;
    }

    private static Instant sinceEpoch(String text, Spelling spelling) throws BadValueException {
        BigDecimal count = new BigDecimal(text);
        Optional<EpochUnit> shown = unitOf(count);
        EpochUnit unit = Optional.ofNullable(spelling.unit())
                .or(() -> shown)
                .orElseThrow(() -> new BadValueException("\"" + text + "\" does not show what it counts."
                        + " Give a unit such as seconds, or a pattern, under \"Written as\""));
        BigDecimal seconds = unit.toSeconds(count);
        BigDecimal whole = seconds.setScale(0, RoundingMode.FLOOR);
        // A unit that the user has not stated must not turn a number of another unit into a day in 1970.
        boolean otherUnit = spelling.finding() != null && shown.orElse(unit) != unit;
        if (otherUnit
                || whole.abs()
                                .compareTo(BigDecimal.valueOf(
                                        LocalDate.of(LAST_YEAR, 12, 31).toEpochDay() * 86_400))
                        > 0) {
            throw new BadValueException("\"" + text + "\" is not a time in " + unit.word() + " since 1970");
        }
        BigDecimal nanos = seconds.subtract(whole).movePointRight(9);
        if (nanos.stripTrailingZeros().scale() > 0) {
            throw new BadValueException("\"" + text + "\" is finer than a nanosecond");
        }
        return Instant.ofEpochSecond(whole.longValue(), nanos.longValue());
    }

    private static Optional<EpochUnit> unitOf(BigDecimal count) {
        return count.signum() > 0 ? EpochUnit.ofDigits(count.precision() - count.scale()) : Optional.empty();
    }

    static Optional<TimePattern> patternOf(String text) {
        return TimePattern.UNAMBIGUOUS.stream()
                .filter(pattern -> pattern.matches(text))
                .findFirst();
    }

    /** Whether it is a bare number. */
    static boolean isCount(String text) {
        return !startsAsIso(text) && COUNT.matcher(text).matches();
    }

    /** Whether it starts with a day and a month as numbers, in either order. */
    static boolean hasYearLast(String text) {
        return !startsAsIso(text) && YEAR_LAST.matcher(text).lookingAt();
    }

    private static boolean startsAsIso(String text) {
        return text.length() > 4 && text.charAt(4) == '-' && text.charAt(1) >= '0' && text.charAt(2) >= '0';
    }

    /** Whether it is one day with the day first, and another with the month first. */
    static boolean hasTwoOrders(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.lookingAt()) {
            return false;
        }
        int first = Integer.parseInt(date.group(1));
        int second = Integer.parseInt(date.group(3));
        return first <= 12 && second <= 12 && first != second;
    }

    /** Whether it is written as 01.02.2024, which no locale does with the month first. */
    static boolean isDotted(String text) {
        Matcher date = YEAR_LAST.matcher(text);
        return date.lookingAt() && date.group(2).equals(".");
    }

    /** The convention that this value shows by itself, as {@link Spelling#as} takes it. */
    static Optional<String> convention(String text) {
        if (isCount(text)) {
            return COMPACT.matcher(text).matches()
                    ? patternOf(text).map(TimePattern::text)
                    : unitOf(new BigDecimal(text)).map(EpochUnit::word);
        }
        Matcher date = YEAR_LAST.matcher(text);
        if (!date.lookingAt()) {
            return Optional.empty();
        }
        boolean firstIsMonth = Integer.parseInt(date.group(1)) <= 12;
        boolean secondIsMonth = Integer.parseInt(date.group(3)) <= 12;
        return firstIsMonth == secondIsMonth
                ? Optional.empty()
                : Optional.of(firstIsMonth ? "month-first" : "day-first");
    }

    /** Whether the value names its own zone or offset, or needs none. */
    static boolean hasZone(String text, Spelling spelling) {
        try {
            return written(text, spelling).zone() != null;
        } catch (BadValueException | DateTimeException | NumberFormatException e) {
            return false;
        }
    }

    /** ISO 8601 in UTC is many times faster to read by position than with {@link #FORM}. Null for any other text. */
    static @Nullable Instant isoInUtc(String text, int from, int to) {
        int decimals = to - from - "2024-03-31T14:05:00.Z".length();
        if (decimals < -1
                || decimals == 0
                || decimals > 9
                || text.charAt(from + 4) != '-'
                || text.charAt(from + 7) != '-'
                || text.charAt(from + 10) != 'T'
                || text.charAt(from + 13) != ':'
                || text.charAt(from + 16) != ':'
                || (decimals > 0 && text.charAt(from + 19) != '.')
                || text.charAt(to - 1) != 'Z') {
            return null;
        }
        int century = pair(text, from);
        int year = pair(text, from + 2);
        int hour = pair(text, from + 11);
        int minute = pair(text, from + 14);
        int second = pair(text, from + 17);
        int nanos = 0;
        for (int i = 0; i < decimals; i++) {
            int digit = text.charAt(from + 20 + i) - '0';
            if (digit < 0 || digit > 9) {
                return null;
            }
            nanos = nanos * 10 + digit;
        }
        if (century == NO_PAIR || year == NO_PAIR || hour > 23 || minute > 59 || second > 59) {
            return null;
        }
        try {
            long day = LocalDate.of(century * 100 + year, pair(text, from + 5), pair(text, from + 8))
                    .toEpochDay();
            return Instant.ofEpochSecond(
                    ((day * 24 + hour) * 60 + minute) * 60 + second,
                    (long) nanos * NANOS_PER_LAST_DIGIT[Math.max(0, decimals)]);
        } catch (DateTimeException noSuchDay) {
            return null;
        }
    }

    private static int pair(String digits, int at) {
        char tens = (char) (digits.charAt(at) - '0');
        char ones = (char) (digits.charAt(at + 1) - '0');
        return tens > 9 || ones > 9 ? NO_PAIR : tens * 10 + ones;
    }

    private static LocalDate date(Matcher form, Spelling spelling) throws BadValueException {
        String a = form.group("a");
        String b = form.group("b");
        int c = Integer.parseInt(form.group("c"));
        if (a.matches("\\d{4}")) {
            return LocalDate.of(Integer.parseInt(a), month(b), c);
        }
        if (form.group("c").length() < 4) {
            throw new BadValueException(
                    "\"" + form.group()
                            + "\" does not show which part is the year. Give its pattern, such as dd/MM/yy, under \"Written as\"");
        }
        return dayFirst(form, spelling)
                ? LocalDate.of(c, month(b), Integer.parseInt(a))
                : LocalDate.of(c, month(a), Integer.parseInt(b));
    }

    private static boolean dayFirst(Matcher form, Spelling spelling) throws BadValueException {
        String a = form.group("a");
        String b = form.group("b");
        if (isName(a) || isName(b)) {
            return isName(b);
        }
        if (spelling.dateOrder() != DateOrder.AUTO) {
            return spelling.dateOrder() == DateOrder.DAY_FIRST;
        }
        int first = Integer.parseInt(a);
        int second = Integer.parseInt(b);
        boolean ambiguous = first <= 12 && second <= 12 && first != second;
        if (ambiguous && !form.group("mark").equals(".")) {
            throw new BadValueException(
                    "\"" + form.group() + "\" could have the day or the month first. Set the source's date order");
        }
        return second <= 12;
    }

    private static boolean isName(String part) {
        return Character.isLetter(part.charAt(0));
    }

    private static Month month(String part) {
        return isName(part)
                ? Stream.of(Month.values())
                        .filter(month -> month.name().startsWith(part.toUpperCase(Locale.ROOT)))
                        .findFirst()
                        .orElseThrow(() -> new DateTimeException(part))
                : Month.of(Integer.parseInt(part));
    }

    private static LocalTime time(Matcher form) {
        int hour = part(form, "hour");
        if (form.group("half") != null) {
            hour = LocalTime.of(hour, 0).getHour() % 12 + (form.group("half").equalsIgnoreCase("PM") ? 12 : 0);
        }
        String fraction = Objects.requireNonNullElse(form.group("fraction"), "") + "000000000";
        return LocalTime.of(
                hour, part(form, "minute"), part(form, "second"), Integer.parseInt(fraction.substring(0, 9)));
    }

    private static int part(Matcher form, String name) {
        return Integer.parseInt(Objects.requireNonNullElse(form.group(name), "0"));
    }
}
