package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.run.FirstNumbers;
import dev.isobar.model.Topology;
import dev.isobar.sandbox.daemon.Jvm;
import java.util.List;

/** {@code ad-campaigns} in a worker as the sandbox sets it up, against a stock worker. And what its JIT costs at a start. */
public final class SandboxSpeed implements Benchmark {
    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        return List.of(longRun(bench), FirstNumbers.againstOptions(bench, "the quick JIT alone", Jvm.QUICK_JIT_ALONE));
    }

    private static Ratio longRun(Bench bench) throws Exception {
        Workload workload = new Workload(bench);
        try (StormRunners storm = new StormRunners(bench, workload)) {
            Topology drawing = storm.drawing(Job.AD_CAMPAIGNS.id());
            List<Rounds> sides = workload.compare(
                    Job.AD_CAMPAIGNS,
                    3,
                    List.of(
                            storm.drawn("the sandbox", drawing, WorkerSetup.SANDBOX),
                            storm.drawn("a stock worker", drawing, WorkerSetup.STOCK)));
            return sides.get(0).rateAgainst(sides.get(1), "`ad-campaigns`, in the sandbox");
        }
    }
}
