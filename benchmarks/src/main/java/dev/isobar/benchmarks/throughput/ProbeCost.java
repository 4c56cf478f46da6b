package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.model.Settings;
import java.util.List;

/** The job of {@link Throughput} with the probe and without. The difference is a few percent, so it needs more rounds. */
public final class ProbeCost implements Benchmark {
    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        try (ThroughputJob job = new ThroughputJob(bench, Conditions.stock())) {
            List<Series> sides = bench.alternate(7, job.drawn("probe on"), job.without(Settings.PROBE, "probe off"));
            return List.of(new Ratio("`ad-campaigns`, with the probe", "/s", sides.get(0), sides.get(1)));
        }
    }
}
