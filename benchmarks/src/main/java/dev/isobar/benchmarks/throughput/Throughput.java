package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.model.Settings;
import java.util.List;

/**
 * The drawing, fused and not, against the same job written by hand.
 *
 * @param exact whether Storm counts every tuple, as in the sandbox, or samples at its stock rate
 */
public record Throughput(boolean exact) implements Benchmark {
    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        try (ThroughputJob job = new ThroughputJob(bench, exact ? Conditions.exact() : Conditions.sampled())) {
            List<Series> sides = bench.alternate(
                    exact ? 3 : 5, job.drawn("fused"), job.byHand(), job.without(Settings.FUSION, "fusion off"));
            return List.of(
                    new Ratio(
                            "`ad-campaigns`, acked" + (exact ? ", every tuple sampled" : ""),
                            "/s",
                            sides.get(0),
                            sides.get(1)),
                    new Ratio("The same, with fusion off", "/s", sides.get(2), sides.get(1)));
        }
    }
}
