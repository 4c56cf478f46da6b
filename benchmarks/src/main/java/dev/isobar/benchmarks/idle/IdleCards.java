package dev.isobar.benchmarks.idle;

import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.ChildJvms;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.workflows.build.DrawingBuilder;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.apache.storm.Config;
import org.apache.storm.policy.WaitStrategyProgressive;

/** A worker with 75 cards and few records, as the sandbox runs it and with waits that poll every 1 or 2 ms. */
public final class IdleCards implements Benchmark {
    private static final int SOURCES = 5;
    private static final int BRANCHES = 2 * SOURCES;
    private static final Duration WARM_UP = Duration.ofSeconds(20);
    private static final Duration MEASURED = Duration.ofSeconds(20);
    private static final Duration TIMEOUT = Duration.ofMinutes(5);
    private static final Map<String, Object> POLLING = Map.of(
            Config.TOPOLOGY_SPOUT_WAIT_STRATEGY, WaitStrategyProgressive.class.getName(),
            Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL1_COUNT, 0,
            Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 0,
            Config.TOPOLOGY_SPOUT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 1,
            Config.TOPOLOGY_BOLT_WAIT_STRATEGY, WaitStrategyProgressive.class.getName(),
            Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL1_COUNT, 1,
            Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL2_COUNT, 5,
            Config.TOPOLOGY_BOLT_WAIT_PROGRESSIVE_LEVEL3_SLEEP_MILLIS, 2);

    private static final String SOURCE = """
              source-%d: {type: generator, properties: {rate: %d, fields: [{name: key, values: 1..10}, {name: n, values: 1..100}]}}
            """;
    private static final String BRANCH = """
              most-%1$d: {type: filter, inputs: [{from: source-%2$d}], properties: {condition: n > 10}}
              keys-%1$d: {type: select, inputs: [{from: most-%1$d}], properties: {fields: [{field: key}]}}
              count-%1$d: {type: count, inputs: [{from: keys-%1$d, grouping: fields, fields: [key]}], properties: {key: [key]}}
              again-%1$d: {type: filter, inputs: [{from: count-%1$d}], properties: {condition: count > 1}}
              window-%1$d: {type: aggregate, inputs: [{from: again-%1$d}], properties: {window: 1s, figures: [{name: repeats}]}}
              some-%1$d: {type: filter, inputs: [{from: window-%1$d}], properties: {condition: repeats > 0}}
              file-%1$d: {type: file-sink, inputs: [{from: some-%1$d}], properties: {path: out-%1$d.jsonl}}
            """;

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        try (Sandbox sandbox = Sandbox.start(bench.scratch())) {
            return List.of(atRate(10, bench, sandbox.cluster()), atRate(1, bench, sandbox.cluster()));
        }
    }

    private static Ratio atRate(int ofEachSource, Bench bench, Cluster cluster) throws Exception {
        Path project = Files.createTempDirectory(bench.scratch(), "project");
        Topology drawing = TopologyFile.parse(project.resolve("idle" + TopologyFile.SUFFIX), drawing(ofEachSource))
                .topology();
        DrawingBuilder builder = new DrawingBuilder();
        try (DrawingBuilder.Built built = builder.build(
                builder.approve(drawing, Bindings.defaults(project), WorkerLocation.HERE),
                WorkerLocation.HERE,
                Map.of(),
                progress -> {})) {
            Submission usual = built.submission()
                    .withConfig(Set.of(), Resumption.of(Resumption.Mode.FRESH).config());
            Submission polling = usual.withConfig(Set.of(), POLLING);
            List<Series> sides = bench.alternate(
                    3,
                    new Bench.Side("the sandbox", () -> percentOfACore(bench, cluster, usual, project)),
                    new Bench.Side("polling", () -> percentOfACore(bench, cluster, polling, project)));
            return new Ratio(
                    "Processor time of %d cards, at %d records a second"
                            .formatted(drawing.components().size(), SOURCES * ofEachSource),
                    "% of a core",
                    sides.get(0),
                    sides.get(1));
        }
    }

    private static String drawing(int rate) {
        StringBuilder yaml = new StringBuilder("isobar: 1\ncomponents:\n");
        for (int source = 0; source < SOURCES; source++) {
            yaml.append(SOURCE.formatted(source, rate));
        }
        for (int branch = 0; branch < BRANCHES; branch++) {
            yaml.append(BRANCH.formatted(branch, branch % SOURCES));
        }
        return yaml.toString();
    }

    private static double percentOfACore(Bench bench, Cluster cluster, Submission submission, Path project)
            throws Exception {
        PathUtils.cleanDirectory(project);
        ChildJvms others = ChildJvms.running();
        TopologySummary running = cluster.submit(submission, (bytes, total) -> {});
        awaitNewResults(project);
        ChildJvms worker = ChildJvms.running().without(others);
        Thread.sleep(bench.scaled(WARM_UP).toMillis());
        Duration before = worker.processorTime();
        double seconds = Bench.seconds(() -> {
            Thread.sleep(bench.scaled(MEASURED).toMillis());
            awaitNewResults(project);
        });
        Duration used = worker.processorTime().minus(before);
        cluster.kill(running, Duration.ZERO);
        cluster.awaitNameFree(running.name(), TIMEOUT);
        worker.awaitExit();
        return 100 * (double) used.toNanos() / 1e9 / seconds;
    }

    /** Of every branch, since one that is stuck would cost little. */
    private static void awaitNewResults(Path project) throws InterruptedException {
        List<File> files = IntStream.range(0, BRANCHES)
                .mapToObj(branch -> project.resolve("out-" + branch + ".jsonl").toFile())
                .toList();
        List<Long> before = files.stream().map(File::length).toList();
        PollingDeadline deadline = new PollingDeadline(TIMEOUT);
        while (IntStream.range(0, BRANCHES).anyMatch(branch -> files.get(branch).length() <= before.get(branch))) {
            if (!deadline.pause()) {
                throw new IllegalStateException("A file in " + project + " gets no results");
            }
        }
    }
}
