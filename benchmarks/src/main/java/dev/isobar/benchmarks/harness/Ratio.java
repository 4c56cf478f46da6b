package dev.isobar.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row of the results: the ratio of {@code over} to {@code under}, taken round by round.
 *
 * @param unit of both sides, such as {@code ms}
 */
public record Ratio(String what, String unit, Series over, Series under, Target target) {
    public static final List<String> HEADINGS =
            List.of("What", "Measured", "Against", "Ratio", "Range", "Target", "Met");

    public Ratio {
        if (over.values().size() != under.values().size()) {
            throw new IllegalArgumentException("The sides of \"" + what + "\" have different numbers of rounds");
        }
    }

    /** Under {@link #HEADINGS}. Each figure is a median, and the range is that of the rounds' ratios. */
    public List<String> cells() {
        Series ratios = new Series(
                what,
                IntStream.range(0, over.values().size())
                        .mapToObj(round ->
                                over.values().get(round) / under.values().get(round))
                        .toList());
        return List.of(
                what,
                describe(over),
                describe(under),
                figure(ratios.median()) + "x",
                figure(Collections.min(ratios.values())) + " to " + figure(Collections.max(ratios.values())),
                target.toString(),
                target.isMetBy(ratios.median()) ? "yes" : "no");
    }

    private String describe(Series side) {
        return side.name() + ": " + figure(side.median()) + " " + unit;
    }

    static String figure(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }
}
