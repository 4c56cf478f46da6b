package dev.isobar.components.file;

import dev.isobar.components.step.BadValueException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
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

    private Timestamps() {}

    static Instant read(String text, Spelling spelling) throws BadValueException {
        Matcher form = FORM.matcher(text);
        try {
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
        if (first <= 12
                && second <= 12
                && first != second
                && !form.group("mark").equals(".")
                && !spelling.guess()) {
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
