package dev.isobar.benchmarks.throughput;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.app.run.Builder;
import dev.isobar.benchmarks.handwritten.AdCampaignsTopology;
import dev.isobar.benchmarks.handwritten.Events;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Comparison;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.benchmarks.harness.Target;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.Patience;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;

/**
 * Each side takes the same events as fast as it acks them, in the same sandbox, and must write the same counts.
 *
 * @param exact whether Storm counts every tuple, as the sandbox has it do, and not its stock sample
 */
public record Throughput(boolean exact) implements Benchmark {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final double STOCK_SAMPLE_RATE = 0.05;
    private static final Duration PATIENCE = Duration.ofMinutes(5);

    @Override
    public String name() {
        return exact ? "throughput-exact" : "throughput";
    }

    @Override
    public List<Comparison> run(Bench bench) throws Exception {
        Path project = bench.sample("ad-campaigns");
        Topology drawing =
                TopologyFile.read(project.resolve("ad-campaigns.topology.yaml")).topology();
        Topology unfused = drawing.withSettings(drawing.settings().with(Settings.FUSION, new ConfigValue.Flag(false)));

        try (Results results = new Results(events(), project.resolve("campaigns.csv"));
                Builder.Built fused = build(drawing, project, results);
                Builder.Built apart = build(unfused, project, results);
                Sandbox sandbox = Sandbox.start(bench.scratch())) {
            Submission byHand = byHand(drawing.settings(), project, results, bench.scratch());

            List<Series> sides = bench.alternate(
                    3,
                    new Bench.Side("fused", () -> measure(sandbox.cluster(), fused.submission(), results, bench)),
                    new Bench.Side("by hand", () -> measure(sandbox.cluster(), byHand, results, bench)),
                    new Bench.Side("fusion off", () -> measure(sandbox.cluster(), apart.submission(), results, bench)));
            return List.of(
                    new Comparison(
                            "`ad-campaigns`, acked" + (exact ? ", every tuple sampled" : ""),
                            "/s",
                            sides.get(0),
                            sides.get(1),
                            Target.atLeast(1.5)),
                    new Comparison(
                            "The same, with fusion off", "/s", sides.get(2), sides.get(1), Target.atLeast(0.95)));
        }
    }

    /** Enough for ten seconds of the fastest side, which leaves the JIT behind. */
    Events events() {
        return new Events(1, exact ? 400_000 : 2_000_000, Instant.parse("2025-01-01T00:00:00Z"), 10_000);
    }

    Builder.Built build(Topology drawing, Path project, Results results) throws Exception {
        Builder builder = new Builder();
        Bindings bindings = new Bindings(
                project,
                project,
                Map.of(
                        "records", String.valueOf(events().count()),
                        "start", events().start().toString(),
                        "rate", String.valueOf(events().perSecond()),
                        "database", results.url()));
        return builder.build(builder.approve(drawing, bindings, Workers.HERE), Workers.HERE, Map.of(), progress -> {});
    }

    /** Its classes and libraries reach the worker by the class path, so its jar is empty. */
    private Submission byHand(Settings settings, Path project, Results results, Path scratch) throws IOException {
        Path jar = scratch.resolve("by-hand.jar");
        new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
        ObjectNode config = JSON.createObjectNode();
        Stream.of(Settings.Setting.values()).forEach(setting -> config.put(setting.key(), settings.get(setting)));
        for (String library : List.of(
                "com.fasterxml.jackson.core.JsonFactory",
                "com.fasterxml.jackson.databind.ObjectMapper",
                "com.fasterxml.jackson.annotation.JsonValue",
                "org.h2.Driver")) {
            config.withArrayProperty(Config.TOPOLOGY_CLASSPATH)
                    .add(TopologyJar.homeOf(library).toString());
        }
        return new Submission(
                "by-hand",
                jar,
                Utils.thriftSerialize(
                        AdCampaignsTopology.create(events(), project.resolve("campaigns.csv"), results.url())),
                config.toString(),
                Map.of());
    }

    /** Acked records a second, over the stretch from a fifth of the events to nearly all. */
    double measure(Cluster cluster, Submission submission, Results results, Bench bench) throws Exception {
        results.clear();
        Path log = Files.createTempFile(bench.scratch(), "acks", "");
        TopologySummary running = cluster.submit(withAckLog(submission, log), (bytes, total) -> {});
        Patience patience = new Patience(PATIENCE);
        while (reaching(0.98, log).isEmpty() || !results.areComplete()) {
            if (!patience.pause()) {
                throw new IllegalStateException(submission.name() + " did not write the expected counts");
            }
        }
        cluster.kill(running, Duration.ZERO);
        AckLog.Sample from = reaching(0.2, log).orElseThrow();
        List<AckLog.Sample> samples = samples(log)
                .takeWhile(sample -> sample.acked() < 0.98 * events().count())
                .toList();
        AckLog.Sample to = samples.get(samples.size() - 1);
        cluster.awaitNameFree(running.name(), PATIENCE);
        double acked = to.acked() - from.acked();
        System.err.printf(
                "  the worker used %.1f µs of processor time for each record%n",
                (to.cpuNanos() - from.cpuNanos()) / 1e3 / acked);
        return acked * 1e9 / (to.nanos() - from.nanos());
    }

    private Submission withAckLog(Submission plain, Path log) throws IOException {
        ObjectNode config = (ObjectNode) JSON.readTree(plain.configJson());
        config.withArrayProperty(Config.TOPOLOGY_CLASSPATH)
                .add(TopologyJar.homeOf(AckLog.class.getName()).toString());
        config.withArrayProperty(Config.TOPOLOGY_METRICS_REPORTERS)
                .addObject()
                .put("class", AckLog.class.getName())
                .put(AckLog.FILE, log.toString());
        if (!exact) {
            config.put(Config.TOPOLOGY_STATS_SAMPLE_RATE, STOCK_SAMPLE_RATE);
        }

        return new Submission(plain.name(), plain.jar(), plain.topology(), config.toString(), plain.credentials());
    }

    private Optional<AckLog.Sample> reaching(double share, Path log) throws IOException {
        return samples(log)
                .filter(sample -> sample.acked() >= share * events().count())
                .findFirst();
    }

    private static Stream<AckLog.Sample> samples(Path log) throws IOException {
        String text = Files.readString(log);
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().map(AckLog.Sample::parse);
    }
}
