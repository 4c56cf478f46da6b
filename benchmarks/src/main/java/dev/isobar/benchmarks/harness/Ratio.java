package dev.isobar.benchmarks.harness;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One row of the results: the ratio of {@code numerator} to {@code denominator}, taken round by round.
 *
 * @param unit of both sides, such as {@code ms}
 */
public record Ratio(String what, String unit, Series numerator, Series denominator) {
    public static final List<String> HEADINGS = List.of("What", "Measured", "Against", "Ratio", "Range");

    public Ratio {
        if (numerator.values().size() != denominator.values().size()) {
            throw new IllegalArgumentException("The sides of \"" + what + "\" have different numbers of rounds");
        }
    }

    /** One cell for each of {@link #HEADINGS}. Each figure is a median, and the range is that of the rounds' ratios. */
    public List<String> cells() {
        Series ratios = new Series(
                what,
                IntStream.range(0, numerator.values().size())
                        .mapToObj(round -> numerator.values().get(round)
                                / denominator.values().get(round))
                        .toList());
        return List.of(
                what,
                describe(numerator),
                describe(denominator),
                format(ratios.median()) + "x",
                format(Collections.min(ratios.values())) + " to " + format(Collections.max(ratios.values())));
    }

    private String describe(Series side) {
        return side.name() + ": " + format(side.median()) + " " + unit;
    }

    static String format(double value) {
        return Double.isFinite(value)
                ? new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString()
                : String.valueOf(value);
    }
}
