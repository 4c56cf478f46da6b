package dev.isobar.cluster.alert;

import java.util.Locale;

/** What a rule watches. The names are stored in the rules file. */
public enum AlertMetric {
    /** The topology's verdict. It has no threshold. */
    HEALTH("Health", "", 0, 0),
    ERRORS("Errors", " a minute", 0, 1_000),
    FAILURES("Failures", " tuples a second", 0, 1_000_000_000),
    LATENCY("Latency", " ms", 1_000, 86_400_000),
    CAPACITY("Capacity", "%", 90, 99),
    /** The only metric that fires at or below its threshold. */
    SILENCE("Silence", " tuples a second", 0, 1_000_000_000),
    RESTARTS("Restarts", " in 10 minutes", 0, 1_000),
    /** In the source's own unit, which is records or bytes. */
    LAG("Lag", "", 10_000, 999_999_999_999L),
    HEAP("Heap", "%", 90, 99);

    private final String label;
    private final String unit;
    private final double usualThreshold;
    private final long highest;

    AlertMetric(String label, String unit, double usualThreshold, long highest) {
        this.label = label;
        this.unit = unit;
        this.usualThreshold = usualThreshold;
        this.highest = highest;
    }

    public String label() {
        return label;
    }

    /** As the rules file, the command line and webhooks spell it. */
    public String key() {
        return name().toLowerCase(Locale.ROOT);
    }

    public double usualThreshold() {
        return usualThreshold;
    }

    public boolean hasThreshold() {
        return this != HEALTH;
    }

    /** Whether a rule can name a component. */
    public boolean isOfComponents() {
        return this != HEALTH && this != RESTARTS && this != HEAP;
    }

    /** Whether a rule on it promises that the topology works, and so must also tell when that cannot be seen. */
    boolean tellsWhenUnseen() {
        return this == HEALTH || this == SILENCE;
    }

    long highest() {
        return highest;
    }

    /** A value with its unit. */
    String spell(double value) {
        return Rule.spell(value) + unit;
    }
}
