package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Visits;
import dev.isobar.model.Topology;
import java.util.List;

/** {@code running-count} in a small heap, with state of ten times that heap against state that fits in it. */
public final class LargeState implements Benchmark {
    private static final int HEAP_MEGABYTES = 128;

    /** A key takes at least 59 bytes, so these take over 1,400 MB. */
    private static final Visits MANY = new Visits(25_000_000);

    private static final Visits FEW = new Visits(200_000);

    private record Side(Workload workload, Runner runner) {}

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Workload large = new Workload(bench, MANY, Workload.WARM_UP);
        try (StormRunners storm = new StormRunners(bench, large)) {
            Topology drawing = storm.drawing(Job.RUNNING_COUNT.id());
            List<Side> sides = List.of(
                    new Side(large, storm.drawn("ten times the heap", drawing, WorkerSetup.stock(HEAP_MEGABYTES))),
                    new Side(
                            new Workload(bench, FEW, Workload.WARM_UP),
                            storm.drawn("state that fits", drawing, WorkerSetup.stock(HEAP_MEGABYTES))));
            List<List<Measurement>> measured =
                    bench.inTurns(2, sides, side -> side.workload.measure(Job.RUNNING_COUNT, side.runner));
            return List.of(new Rounds(sides.get(0).runner.name(), measured.get(0))
                    .rateAgainst(new Rounds(sides.get(1).runner.name(), measured.get(1)), "`running-count`"));
        }
    }
}
