package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.input.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Each job from its drawing, against the same job on Flink and on Storm by hand. */
public final class Throughput implements Benchmark {

    private record Sides(String what, Rounds isobar, Rounds flink, Rounds byHand) {}

    private final List<Job> jobs;

    public Throughput(Job... jobs) {
        this.jobs = List.of(jobs);
    }

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Workload workload = new Workload(bench, Workload.USUAL, Workload.LONG_WARM_UP);
        FlinkRunners flink = new FlinkRunners(bench, workload);
        List<Sides> all = new ArrayList<>();
        try (StormRunners storm = new StormRunners(bench, workload)) {
            for (Job job : jobs) {
                Runner drawn = storm.drawn("Isobar", storm.drawing(job.id()), WorkerSetup.STOCK);
                List<Rounds> sides = workload.compare(job, 2, List.of(drawn, flink.of(job), storm.byHand(job)));
                all.add(new Sides("`" + job.id() + "`", sides.get(0), sides.get(1), sides.get(2)));
            }
        }
        if (all.size() > 1) {
            all.add(new Sides(
                    "Geometric mean", mean(all, Sides::isobar), mean(all, Sides::flink), mean(all, Sides::byHand)));
        }
        List<Ratio> rows = new ArrayList<>();
        all.forEach(job -> rows.add(job.isobar.rateAgainst(job.flink, job.what)));
        all.forEach(job -> rows.add(job.isobar.rateAgainst(job.byHand, job.what)));
        all.forEach(job -> rows.add(job.isobar.cpuAgainst(job.flink, job.what)));
        all.forEach(job -> rows.add(job.isobar.cpuAgainst(job.byHand, job.what)));
        return rows;
    }

    private static Rounds mean(List<Sides> jobs, Function<Sides, Rounds> side) {
        return Rounds.geometricMean(jobs.stream().map(side).toList());
    }
}
