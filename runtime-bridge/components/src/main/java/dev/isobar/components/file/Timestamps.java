package dev.isobar.components.file;

import dev.isobar.api.BadValueException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads the usual spellings of a date with an optional time. A time with no zone is in UTC. */
final class Timestamps {
    private static final Pattern FORM = Pattern.compile(
            "(?<a>\\d{1,4}|[a-z]{3,9})(?<mark>[-/., ]+)(?<b>\\d{1,2}|[a-z]{3,9})[-/., ]+(?<c>\\d{1,4})"
                    + "(?:[T,: ]+(?<hour>\\d{1,2}):(?<minute>\\d\\d)(?::(?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?"
                    + "\\h?(?<half>[AP]M)? ?(?<zone>Z|UTC|GMT|[-+]\\d\\d(?::?\\d\\d)?)?)?",
            Pattern.CASE_INSENSITIVE);

    private static final String ISO = "0000-00-00T00:00:00.000000000";
    private static final int ISO_SECONDS = ISO.indexOf('.');

    private Timestamps() {}

    static Instant read(String text, Spelling spelling) throws BadValueException {
        try {
            if (isIsoInUtc(text)) {
                return iso(text);
            }
            Matcher form = FORM.matcher(text);
            if (form.matches()) {
                String zone =
                        Objects.requireNonNullElse(form.group("zone"), "Z").toUpperCase(Locale.ROOT);
                return date(form, spelling)
                        .atTime(time(form))
                        .atZone(ZoneId.of(zone))
                        .toInstant();
            }
            if (text.matches("\\d{10}|\\d{13}")) {
                return Instant.ofEpochMilli(Long.parseLong(text) * (text.length() == 10 ? 1_000 : 1));
            }
        } catch (DateTimeException | NumberFormatException e) {
            throw new BadValueException("\"" + text + "\" is not a date and time that exists");
        }
        throw new BadValueException("\"" + text + "\" is not a date such as 2024-03-31 14:05");
    }

    /** Detects ISO 8601 in UTC, which is many times faster to read by position than with {@link #FORM}. */
    private static boolean isIsoInUtc(String text) {
        int zone = text.length() - 1;
        if (zone < ISO_SECONDS || zone == ISO_SECONDS + 1 || zone > ISO.length() || text.charAt(zone) != 'Z') {
            return false;
        }
        for (int i = 0; i < zone; i++) {
            char c = text.charAt(i);
            if (ISO.charAt(i) == '0' ? c < '0' || c > '9' : c != ISO.charAt(i)) {
                return false;
            }
        }
        return true;
    }

    private static Instant iso(String text) {
        int nanos = 0;
        for (int i = ISO_SECONDS + 1; i < ISO.length(); i++) {
            nanos = nanos * 10 + (i < text.length() - 1 ? text.charAt(i) - '0' : 0);
        }
        LocalDate date = LocalDate.of(pair(text, 0) * 100 + pair(text, 2), pair(text, 5), pair(text, 8));
        return date.atTime(pair(text, 11), pair(text, 14), pair(text, 17), nanos)
                .toInstant(ZoneOffset.UTC);
    }

    private static int pair(String digits, int at) {
        return (digits.charAt(at) - '0') * 10 + (digits.charAt(at + 1) - '0');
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
                    "\"" + form.group() + "\" does not show which part is the year. Write it with four digits");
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
        if (ambiguous && !form.group("mark").equals(".") && !spelling.guess()) {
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
