package dev.isobar.cluster.doctor;

import java.util.Locale;

/** Numbers as the doctor's sentences give them. */
public final class NumberText {
    private NumberText() {}

    public static String rate(double perSecond) {
        return String.format(Locale.ROOT, perSecond > 0 && perSecond < 10 ? "%.1f/s" : "%,.0f/s", perSecond);
    }

    /** Names the unit of a rate that is not of records. */
    static String rate(double perSecond, boolean bundled) {
        return bundled ? rate(perSecond).replace("/s", " tuples/s") : rate(perSecond);
    }

    static String count(double count) {
        return String.format(Locale.ROOT, "%,.0f", count);
    }

    static String count(long count, String noun) {
        return count((double) count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String percent(double share) {
        return share > 0 && share < 0.01 ? "under 1%" : Math.round(100 * Math.min(1, share)) + "%";
    }

    static String millis(double ms) {
        return ms >= 1000
                ? String.format(Locale.ROOT, "%.1f s", ms / 1000)
                : String.format(Locale.ROOT, ms < 1 ? "%.2f ms" : ms < 10 ? "%.1f ms" : "%.0f ms", ms);
    }

    static String seconds(long seconds) {
        return seconds < 120 ? Math.max(0, seconds) + " s" : seconds / 60 + " min";
    }

    public static String bytes(long bytes) {
        return bytes < 10 << 10
                ? count((double) bytes) + " B"
                : bytes < 10 << 20 ? count((double) (bytes >> 10)) + " KB" : count((double) (bytes >> 20)) + " MB";
    }
}
