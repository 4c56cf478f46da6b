package dev.isobar.benchmarks.throughput;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.check.StoreSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** {@code ad-campaigns} on two workers, and with its state in each store that was named, against one worker with a folder. */
public final class ScaleOut implements Benchmark {
    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Workload workload = new Workload(bench, Workload.USUAL, Workload.LONG_WARM_UP);
        try (StormRunners storm = new StormRunners(bench, workload)) {
            Topology drawing = storm.drawing(Job.AD_CAMPAIGNS.id());
            Settings settings = drawing.settings();
            List<Runner> runners = new ArrayList<>(List.of(
                    storm.drawn("1 worker, a folder", drawing, WorkerSetup.STOCK),
                    storm.drawn(
                            "2 workers, a folder",
                            drawing.withSettings(settings.with(Settings.Setting.WORKERS, 2)),
                            WorkerSetup.STOCK)));
            for (String url : bench.stores()) {
                runners.add(storm.drawn(
                        "1 worker, " + url.replaceFirst("^(?:jdbc:)?(\\w+):.*", "$1"),
                        drawing.withSettings(settings.with(StoreSettings.URL.key(), new ConfigValue.Text(url))),
                        WorkerSetup.STOCK));
            }
            List<Rounds> sides = workload.compare(Job.AD_CAMPAIGNS, 3, runners);
            return sides.stream()
                    .skip(1)
                    .flatMap(side -> Stream.of(
                            side.rateAgainst(sides.get(0), "`ad-campaigns`"),
                            side.cpuAgainst(sides.get(0), "`ad-campaigns`")))
                    .toList();
        }
    }
}
