package dev.isobar.model.schema;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spans of time as drawings and the command line spell them: {@code 500ms}, {@code 30s}, {@code 5m}, {@code 2h}, {@code 1d}. */
public final class Durations {
    private static final Pattern FORM = Pattern.compile("(\\d{1,9}) ?([a-z]+)");
    private static final Map<String, ChronoUnit> UNITS = Map.of(
            "ms",
            ChronoUnit.MILLIS,
            "s",
            ChronoUnit.SECONDS,
            "m",
            ChronoUnit.MINUTES,
            "h",
            ChronoUnit.HOURS,
            "d",
            ChronoUnit.DAYS);

    private Durations() {}

    /** Empty for any other spelling. */
    public static Optional<Duration> parse(String text) {
        Matcher form = FORM.matcher(text);
        return Optional.ofNullable(form.matches() ? UNITS.get(form.group(2)) : null)
                .map(unit -> Duration.of(Long.parseLong(form.group(1)), unit));
    }

    /** To the second, for a reader: {@code 45s} or {@code 3h 20m 5s}. */
    public static String spell(Duration span) {
        return Duration.ofSeconds(span.toSeconds())
                .toString()
                .substring(2)
                .replaceAll("([HM])(?=.)", "$1 ")
                .toLowerCase(Locale.ROOT);
    }
}
