package dev.isobar.benchmarks.input;

/** What every side computes. A stream's record is a function of its number, and comes a millisecond after the one before. */
public enum Job {
    /** Parses {@link AdEvents}, and counts the views of each campaign in each window. */
    AD_CAMPAIGNS("ad-campaigns", 1),
    /** Gives, for each of the {@link Visits}, how often its user has come so far. */
    RUNNING_COUNT("running-count", 1),
    /** Pairs each of the {@link Payments} with its order, if both are in one window. */
    WINDOWED_JOIN("windowed-join", 2);

    public static final long WINDOW_MILLIS = 10_000;
    public static final long LATENESS_MILLIS = 1_000;

    /** 2025-01-01T00:00:00Z. */
    private static final long START_MILLIS = 1_735_689_600_000L;

    private final String id;
    private final int streams;

    Job(String id, int streams) {
        this.id = id;
        this.streams = streams;
    }

    public String id() {
        return id;
    }

    public int streams() {
        return streams;
    }

    public static long timeOf(long number) {
        return START_MILLIS + number;
    }

    public static long windowStart(long time) {
        return time - time % WINDOW_MILLIS;
    }
}
