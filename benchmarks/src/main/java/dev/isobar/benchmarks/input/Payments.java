package dev.isobar.benchmarks.input;

import java.util.List;

/** The second stream of the join. Each is for a random order of the last second, so an order has none, one or several. */
public final class Payments {
    public static final int STREAM = 1;

    private static final List<String> METHODS = List.of("card", "transfer", "voucher", "wallet");

    private Payments() {}

    /** Negative for an order from before the input's start. */
    public static long order(long number) {
        return number - Noise.draw(number, 1, 1_000);
    }

    public static String method(long number) {
        return METHODS.get(Noise.draw(number, 2, METHODS.size()));
    }

    public static long paid(long number) {
        return 100L + Noise.draw(number, 3, 100_000);
    }
}
