package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.network.Isolation;
import dev.isobar.benchmarks.network.StockCluster;
import dev.isobar.model.Component;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.declaration.ComponentType.Scaling;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;

/** Each job from its drawing on 1, 2 and 4 workers, each of which has a network namespace of its own. */
public final class Namespaces implements Benchmark {
    private static final List<Integer> WORKERS = List.of(1, 2, 4);

    private final List<Job> jobs;

    public Namespaces(Job... jobs) {
        this.jobs = List.of(jobs);
    }

    @Override
    public List<String> commandPrefix() throws IOException, InterruptedException {
        return Isolation.prefix();
    }

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Workload workload = new Workload(bench, Workload.USUAL, Workload.LONG_WARM_UP);
        StockCluster stock = StockCluster.start(bench.scratch().resolve("storm"), WORKERS.get(WORKERS.size() - 1));
        List<Ratio> rows = new ArrayList<>();
        try (StormRunners storm = new StormRunners(bench, workload, stock.cluster(), () -> {})) {
            for (Job job : jobs) {
                List<Runner> runners = new ArrayList<>();
                for (int workers : WORKERS) {
                    Runner drawn = storm.drawn(
                            workers + (workers == 1 ? " worker" : " workers"),
                            spread(storm.drawing(job.id()), workers),
                            WorkerSetup.STOCK);
                    runners.add(new Runner(drawn.name(), workers, drawn.launcher(), stock::bytesSent));
                }
                rows.addAll(ratios("`" + job.id() + "`", workload.compare(job, 1, runners)));
            }
        }
        return rows;
    }

    /** With an executor of each card for each worker, so that every worker has a share of every step. */
    static Topology spread(Topology drawing, int workers) {
        List<Component> cards = drawing.components().stream()
                .map(card -> card.type().scaling() == Scaling.SINGLE
                        ? card
                        : card.withParallelism(Math.max(card.executors(), workers), card.tasks()))
                .toList();
        return drawing.withComponents(cards).withSettings(drawing.settings().with(Settings.Setting.WORKERS, workers));
    }

    /** One worker sends no records, so bytes are compared with those of two. */
    private static List<Ratio> ratios(String what, List<Rounds> sides) {
        List<Ratio> rows = new ArrayList<>();
        sides.stream().skip(1).forEach(side -> rows.add(side.rateAgainst(sides.get(0), what)));
        sides.stream().skip(1).forEach(side -> rows.add(side.cpuAgainst(sides.get(0), what)));
        sides.stream().skip(2).forEach(side -> rows.add(side.bytesAgainst(sides.get(1), what)));
        return rows;
    }
}
