package dev.isobar.benchmarks.throughput;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.benchmarks.handwritten.AdCampaignsTopology;
import dev.isobar.benchmarks.handwritten.Events;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.workflows.build.DrawingBuilder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;

/** {@code ad-campaigns} in a sandbox. Each side takes the same events as fast as it acks them, and must write the same counts. */
final class ThroughputJob implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private final Conditions conditions;
    private final Events events;
    private final Path scratch;
    private final Path project;
    private final Topology drawing;
    private final Results results;
    private final Sandbox sandbox;
    private final List<DrawingBuilder.Built> jars = new ArrayList<>();

    ThroughputJob(Bench bench, Conditions conditions) throws Exception {
        this.conditions = conditions;
        events = new Events(1, conditions.records(), Instant.parse("2025-01-01T00:00:00Z"), 10_000);
        scratch = bench.scratch();
        project = bench.sample("ad-campaigns");
        drawing =
                TopologyFile.read(project.resolve("ad-campaigns.topology.yaml")).topology();
        results = new Results(events, project.resolve("campaigns.csv"));
        sandbox = Sandbox.start(scratch);
    }

    Bench.Side drawn(String name) throws Exception {
        return side(name, build(drawing));
    }

    /** The drawing with one of Isobar's own settings off. */
    Bench.Side without(String setting, String name) throws Exception {
        return side(name, build(drawing.withSettings(drawing.settings().with(setting, new ConfigValue.Flag(false)))));
    }

    Bench.Side byHand() throws IOException {
        return side("by hand", handWritten());
    }

    @Override
    public void close() throws IOException, SQLException {
        try (results;
                sandbox) {
            for (DrawingBuilder.Built jar : jars) {
                jar.close();
            }
        }
    }

    private Bench.Side side(String name, Submission submission) {
        return new Bench.Side(name, () -> measure(submission));
    }

    private Submission build(Topology variant) throws Exception {
        DrawingBuilder builder = new DrawingBuilder();
        Bindings bindings = new Bindings(
                project,
                project,
                Map.of(
                        "records", String.valueOf(events.count()),
                        "start", events.start().toString(),
                        "rate", String.valueOf(events.perSecond()),
                        "database", results.url()));
        DrawingBuilder.Built built = builder.build(
                builder.approve(variant, bindings, WorkerLocation.HERE), WorkerLocation.HERE, Map.of(), progress -> {});
        jars.add(built);
        return built.submission();
    }

    /** The jar is empty: the topology's classes and libraries reach the worker by {@code topology.classpath}. */
    private Submission handWritten() throws IOException {
        Path jar = scratch.resolve("by-hand.jar");
        new JarOutputStream(Files.newOutputStream(jar), new Manifest()).close();
        ObjectNode config = JSON.createObjectNode();
        Stream.of(Settings.Setting.values())
                .forEach(setting -> config.put(setting.key(), drawing.settings().get(setting)));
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
                        AdCampaignsTopology.create(events, project.resolve("campaigns.csv"), results.url())),
                config.toString(),
                Map.of());
    }

    /** Acked records a second, from the end of the warm-up until nearly all are acked. */
    private double measure(Submission submission) throws Exception {
        Cluster cluster = sandbox.cluster();
        results.clear();
        Path log = Files.createTempFile(scratch, "acks", "");
        TopologySummary running = cluster.submit(withAckLog(submission, log), (bytes, total) -> {});
        PollingDeadline deadline = new PollingDeadline(TIMEOUT);
        while (firstSampleReaching(0.98, log).isEmpty() || !results.areComplete()) {
            if (!deadline.pause()) {
                throw new IllegalStateException(submission.name() + " did not write the expected counts");
            }
        }
        cluster.kill(running, Duration.ZERO);
        AckLog.Sample from = firstSampleReaching(conditions.warmUp(), log).orElseThrow();
        List<AckLog.Sample> samples = samples(log)
                .takeWhile(sample -> sample.acked() < 0.98 * events.count())
                .toList();
        AckLog.Sample to = samples.get(samples.size() - 1);
        cluster.awaitNameFree(running.name(), TIMEOUT);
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
        conditions.config().forEach(config::putPOJO);
        // Start fresh, or this round would resume from the previous round's checkpoint, near the end of the input.
        Resumption.of(Resumption.Mode.FRESH).config().forEach(config::putPOJO);

        return new Submission(plain.name(), plain.jar(), plain.topology(), config.toString(), plain.credentials());
    }

    private Optional<AckLog.Sample> firstSampleReaching(double share, Path log) throws IOException {
        return samples(log)
                .filter(sample -> sample.acked() >= share * events.count())
                .findFirst();
    }

    private static Stream<AckLog.Sample> samples(Path log) throws IOException {
        String text = Files.readString(log);
        return text.substring(0, text.lastIndexOf('\n') + 1).lines().map(AckLog.Sample::parse);
    }
}
