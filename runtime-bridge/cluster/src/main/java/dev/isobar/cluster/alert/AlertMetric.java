package dev.isobar.cluster.alert;

/** What a rule watches. The names are stored in the rules file. */
public enum AlertMetric {
    ERRORS("Errors", "a minute", 1_000),
    FAILURES("Failures", "tuples a second", 1_000_000_000),
    LATENCY("Latency", "ms", 86_400_000),
    CAPACITY("Capacity", "%", 99),

    /** The only metric that fires at or below its threshold. */
    SILENCE("Silence", "tuples a second", 1_000_000_000);

    private final String label;
    private final String unit;
    private final int highest;

    AlertMetric(String label, String unit, int highest) {
        this.label = label;
        this.unit = unit;
        this.highest = highest;
    }

    public String label() {
        return label;
    }

    int highest() {
        return highest;
    }

    /** A value with its unit. */
    String spell(double value) {
        return Rule.spell(value) + (this == CAPACITY ? "" : " ") + unit;
    }
}
