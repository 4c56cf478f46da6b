package dev.isobar.benchmarks.harness;

/** The bound that a ratio is to keep. */
public record Target(double ratio, boolean isFloor) {
    public static Target atLeast(double ratio) {
        return new Target(ratio, true);
    }

    public static Target atMost(double ratio) {
        return new Target(ratio, false);
    }

    boolean isMetBy(double measured) {
        return isFloor ? measured >= ratio : measured <= ratio;
    }

    @Override
    public String toString() {
        return (isFloor ? "at least " : "at most ") + Ratio.figure(ratio) + "x";
    }
}
