package dev.isobar.app.operate.monitor;

import static dev.isobar.app.kit.control.Nodes.whole;

import dev.isobar.app.canvas.diagram.Figures;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.TopologyConfig;
import java.text.NumberFormat;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.Set;

/**
 * Formats one topology's numbers. A missing value is a dash, never 0, and a count is marked if it is sampled, or is not of records.
 *
 * @param countedByChain the steps whose numbers are those of their chain
 * @param unit what follows a count or a rate; empty for records
 */
public record LiveNumbers(boolean estimated, boolean tracksAcks, Set<String> countedByChain, String unit) {
    public static final String MISSING = "–";
    static final String NOT_TRACKED = "not tracked";

    private static final long LONGEST_IN_FULL = 99_999_999;

    public static LiveNumbers of(LiveTopology live) {
        TopologyConfig config = live.reading().config();
        return new LiveNumbers(config.estimated(), config.tracksAcks(), live.countedByChain(), "");
    }

    /** For the numbers of a card or wire, which name their unit if it has carried bundles. */
    public LiveNumbers bundled(boolean carriedBundles) {
        return new LiveNumbers(estimated, tracksAcks, countedByChain, carriedBundles ? Figures.TUPLES : "");
    }

    /** The same for a wire's label or a table's cell, which have no room for the word. */
    public LiveNumbers starred(boolean carriedBundles) {
        return new LiveNumbers(estimated, tracksAcks, countedByChain, carriedBundles ? Figures.STAR : "");
    }

    boolean bundled() {
        return !unit.isEmpty();
    }

    /** A rejected record is never in a bundle. */
    String rejected(OptionalLong count) {
        return bundled(false).count(count);
    }

    public String count(OptionalLong count) {
        return count.isEmpty() ? MISSING : estimateSign((double) count.getAsLong()) + whole(count.getAsLong()) + unit;
    }

    /** For a count that only ackers keep. */
    public String tracked(OptionalLong count) {
        return tracksAcks ? count(count) : NOT_TRACKED;
    }

    public String rate(OptionalDouble perSecond) {
        if (perSecond.isEmpty()) {
            return MISSING + "/s";
        }
        double rate = perSecond.getAsDouble();
        return estimateSign(rate)
                + (rate >= 10_000
                        ? compact(rate)
                        : rate > 0 && rate < 10 ? format("%.1f", Math.max(0.1, rate)) : whole(Math.round(rate)))
                + unit + "/s";
    }

    /** The present latency or, while nothing flows, the mean so far. */
    String latency(LiveComponent component) {
        boolean spout = component.reading().kind() == ComponentKind.SPOUT;
        OptionalDouble now = component.rates().latencyMs();
        return spout && !tracksAcks
                ? NOT_TRACKED
                : millis(now.isPresent() ? now : component.reading().latencyMs());
    }

    public static String millis(OptionalDouble latency) {
        if (latency.isEmpty()) {
            return MISSING + " ms";
        }
        double ms = latency.getAsDouble();
        if (ms >= 1_000) {
            return format("%.1f s", ms / 1_000);
        }
        return ms < 0.01 ? "<0.01 ms" : format(ms < 1 ? "%.2f ms" : ms < 10 ? "%.1f ms" : "%.0f ms", ms);
    }

    public static String share(OptionalDouble fraction) {
        return fraction.isPresent() ? share(fraction.getAsDouble()) : MISSING;
    }

    static String share(double fraction) {
        return Math.round(fraction * 100) + "%";
    }

    public static String time(Instant at) {
        return format("yyyy-MM-dd HH:mm:ss", at);
    }

    /** As {@link #time}, without the date if that is today's. */
    public static String clock(Instant at) {
        ZoneId zone = ZoneId.systemDefault();
        return LocalDate.ofInstant(at, zone).equals(LocalDate.now(zone)) ? format("HH:mm:ss", at) : time(at);
    }

    public static String span(Duration span) {
        long seconds = Math.max(0, span.toSeconds());
        if (seconds < 120) {
            return seconds + " s";
        }
        return span.toHours() < 2
                ? span.toMinutes() + " min"
                : span.toDays() < 2 ? span.toHours() + " h" : span.toDays() + " d";
    }

    public static String whole(long count) {
        return count > LONGEST_IN_FULL ? compact((double) count) : format("%,.0f", (double) count);
    }

    private String estimateSign(double value) {
        return estimated && value > 0 ? "≈" : "";
    }

    private static String compact(double value) {
        NumberFormat format = NumberFormat.getCompactNumberInstance(Locale.US, NumberFormat.Style.SHORT);
        format.setMaximumFractionDigits(1);
        return format.format(value);
    }

    private static String format(String pattern, Instant at) {
        return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(at.atZone(ZoneId.systemDefault()));
    }

    private static String format(String pattern, double value) {
        return String.format(Locale.ROOT, pattern, value);
    }
}
