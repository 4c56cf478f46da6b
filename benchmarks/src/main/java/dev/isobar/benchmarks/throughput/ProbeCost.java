package dev.isobar.benchmarks.throughput;

import dev.isobar.app.run.Builder;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Comparison;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.benchmarks.harness.Target;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import java.nio.file.Path;
import java.util.List;

/** The job of {@link Throughput} with the probe and without. A few percent take more rounds to show. */
public final class ProbeCost implements Benchmark {
    private final Throughput job = new Throughput(/* exact= */ false);

    @Override
    public String name() {
        return "probe-cost";
    }

    @Override
    public List<Comparison> run(Bench bench) throws Exception {
        Path project = bench.sample("ad-campaigns");
        Topology drawing =
                TopologyFile.read(project.resolve("ad-campaigns.topology.yaml")).topology();
        Topology unprobed = drawing.withSettings(drawing.settings().with(Settings.PROBE, new ConfigValue.Flag(false)));
        try (Results results = new Results(job.events(), project.resolve("campaigns.csv"));
                Builder.Built on = job.build(drawing, project, results);
                Builder.Built off = job.build(unprobed, project, results);
                Sandbox sandbox = Sandbox.start(bench.scratch())) {
            List<Series> sides = bench.alternate(
                    7,
                    new Bench.Side("probe on", () -> job.measure(sandbox.cluster(), on.submission(), results, bench)),
                    new Bench.Side(
                            "probe off", () -> job.measure(sandbox.cluster(), off.submission(), results, bench)));
            return List.of(new Comparison(
                    "`ad-campaigns`, with the probe", "/s", sides.get(0), sides.get(1), Target.atLeast(0.97)));
        }
    }
}
