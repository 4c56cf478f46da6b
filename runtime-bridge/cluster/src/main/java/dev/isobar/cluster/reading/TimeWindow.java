package dev.isobar.cluster.reading;

import java.time.Duration;

/** The spans over which Storm keeps counts. */
public enum TimeWindow {
    TEN_MINUTES("600"),
    THREE_HOURS("10800"),
    ONE_DAY("86400"),
    ALL(":all-time");

    private final String stormName;

    TimeWindow(String stormName) {
        this.stormName = stormName;
    }

    /** The key of this window in Storm's statistics. */
    public String stormName() {
        return stormName;
    }

    /** The part of the window that an executor with this uptime has counted. */
    public Duration within(Duration uptime) {
        return this == ALL ? uptime : Duration.ofSeconds(Math.min(uptime.toSeconds(), Long.parseLong(stormName)));
    }
}
