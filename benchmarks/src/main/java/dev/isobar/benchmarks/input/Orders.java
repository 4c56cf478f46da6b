package dev.isobar.benchmarks.input;

/** The first stream of the join. An order's id is its number. */
public final class Orders {
    public static final int STREAM = 0;

    private Orders() {}

    public static long amount(long number) {
        return 100L + Noise.draw(number, 0, 100_000);
    }
}
