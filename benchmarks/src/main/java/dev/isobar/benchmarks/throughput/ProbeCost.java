package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import java.util.List;

/** {@code ad-campaigns} with the probe and without. The difference is a few percent, so it needs more rounds. */
public final class ProbeCost implements Benchmark {
    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Workload workload = new Workload(bench);
        try (StormRunners storm = new StormRunners(bench, workload)) {
            Topology on = storm.drawing(Job.AD_CAMPAIGNS.id());
            Topology off = on.withSettings(on.settings().with(Settings.PROBE, new ConfigValue.Flag(false)));
            List<Rounds> sides = workload.compare(
                    Job.AD_CAMPAIGNS,
                    7,
                    List.of(
                            storm.drawn("probe on", on, WorkerSetup.STOCK),
                            storm.drawn("probe off", off, WorkerSetup.STOCK)));
            String what = "`ad-campaigns`, with the probe";
            return List.of(
                    sides.get(0).rateAgainst(sides.get(1), what), sides.get(0).cpuAgainst(sides.get(1), what));
        }
    }
}
