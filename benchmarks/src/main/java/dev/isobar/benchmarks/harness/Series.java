package dev.isobar.benchmarks.harness;

import java.util.List;

/** One side's measurements, one for each round. */
public record Series(String name, List<Double> values) {
    public Series {
        if (values.isEmpty()) {
            throw new IllegalArgumentException(name + " was never measured");
        }
        values = List.copyOf(values);
    }

    public double median() {
        List<Double> sorted = values.stream().sorted().toList();
        return (sorted.get((sorted.size() - 1) / 2) + sorted.get(sorted.size() / 2)) / 2;
    }
}
