package dev.isobar.benchmarks.input;

/** Stands for a set of result rows in any order, by their number and the sum of their {@link RowHashes}. */
public record Checksum(long rows, long sum) {
    public static final Checksum EMPTY = new Checksum(0, 0);

    public Checksum plus(long hash) {
        return new Checksum(rows + 1, sum + hash);
    }
}
