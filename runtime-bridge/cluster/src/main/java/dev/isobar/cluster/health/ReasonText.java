package dev.isobar.cluster.health;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.reading.ErrorGroup;
import dev.isobar.cluster.reading.ReportedError;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** The parts of a verdict's reason. */
final class ReasonText {
    private ReasonText() {}

    static String span(Duration span) {
        long seconds = Math.max(0, span.toSeconds());
        return seconds < 120 ? seconds + " s" : seconds < 7_200 ? seconds / 60 + " min" : seconds / 3_600 + " h";
    }

    static String count(long count, String noun) {
        return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
    }

    static String rate(double perSecond) {
        return String.format(Locale.ROOT, perSecond < 10 ? "%.1f" : "%,.0f", perSecond);
    }

    /** The innermost exception, in one short line. */
    static String cause(ReportedError error) {
        return Causes.firstLine(ErrorGroup.of(List.of(error)).get(0).cause());
    }
}
