package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;

/** One side's measurements, one for each round. */
record Rounds(String side, List<Measurement> measurements) {
    /** Round by round, of one side's different jobs. */
    static Rounds geometricMean(List<Rounds> jobs) {
        Rounds first = jobs.get(0);
        return new Rounds(
                first.side,
                IntStream.range(0, first.measurements.size())
                        .mapToObj(round -> new Measurement(
                                mean(jobs, round, Measurement::perSecond),
                                mean(jobs, round, Measurement::cpuMicros),
                                mean(jobs, round, Measurement::bytes)))
                        .toList());
    }

    Ratio rateAgainst(Rounds other, String what) {
        return new Ratio(what, "/s", series(Measurement::perSecond), other.series(Measurement::perSecond));
    }

    Ratio cpuAgainst(Rounds other, String what) {
        return new Ratio(
                what + ", processor time for each record",
                "µs",
                series(Measurement::cpuMicros),
                other.series(Measurement::cpuMicros));
    }

    Ratio bytesAgainst(Rounds other, String what) {
        return new Ratio(
                what + ", sent for each record", "B", series(Measurement::bytes), other.series(Measurement::bytes));
    }

    private Series series(ToDoubleFunction<Measurement> figure) {
        return new Series(side, measurements.stream().map(figure::applyAsDouble).toList());
    }

    private static double mean(List<Rounds> jobs, int round, ToDoubleFunction<Measurement> figure) {
        return Math.exp(jobs.stream()
                .mapToDouble(job -> Math.log(figure.applyAsDouble(job.measurements.get(round))))
                .average()
                .orElseThrow());
    }
}
