package dev.isobar.benchmarks.run;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.harness.Benchmark;
import dev.isobar.benchmarks.harness.Ratio;
import dev.isobar.benchmarks.harness.Series;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.StormLibraries;
import dev.isobar.sandbox.daemon.Jvm;
import dev.isobar.sandbox.daemon.SandboxTimings;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.export.Exporter;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.storm.Config;

/** The time to the first numbers of flight-delays: with Isobar's Run, and with Maven and {@code storm jar} on stock Storm timings. */
public final class FirstNumbers implements Benchmark {
    private static final String NAME = "flight-delays";
    private static final String CLASS = "topologies.FlightDelaysTopology";
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    /** The interval at which the window polls the sandbox. */
    private static final Duration POLL = Duration.ofMillis(500);

    @Override
    public List<Ratio> run(Bench bench) throws Exception {
        Path sample = bench.sample(NAME);
        Topology drawing = drawing(bench);
        Bindings bindings = bindings(bench);
        Path export = bench.scratch().resolve("export");
        try (Workflows workflows = Workflows.ofThisUser();
                Sandbox stock = Sandbox.start(bench.scratch(), SandboxTimings.STOCK)) {
            new Exporter(workflows.builder()).maven(drawing, Bindings.defaults(sample), export, progress -> {});
            // Unmeasured: Maven fetches what it needs, and the sandbox comes up.
            Bench.maven(export, "-DskipTests", "package");
            inIsobar(workflows, drawing, bindings, POLL);
            List<Series> times = bench.alternate(
                    2,
                    new Bench.Side("Maven and stock Storm", () -> withMaven(stock, export)),
                    new Bench.Side("Isobar", () -> inIsobar(workflows, drawing, bindings, POLL)));
            return List.of(new Ratio("Run to first numbers", "s", times.get(0), times.get(1)));
        }
    }

    /** With the sandbox's worker against one that has these options too. It polls more often than the window, to tell them apart. */
    public static Ratio againstOptions(Bench bench, String name, String options) throws Exception {
        Topology drawing = drawing(bench);
        Topology other = drawing.withSettings(
                drawing.settings().with(Config.TOPOLOGY_WORKER_CHILDOPTS, new ConfigValue.Text(options)));
        try (Workflows workflows = Workflows.ofThisUser()) {
            inIsobar(workflows, drawing, bindings(bench), POLL);
            List<Series> times = bench.alternate(
                    5,
                    new Bench.Side(
                            "the sandbox", () -> inIsobar(workflows, drawing, bindings(bench), POLL.dividedBy(10))),
                    new Bench.Side(name, () -> inIsobar(workflows, other, bindings(bench), POLL.dividedBy(10))));
            return new Ratio("Run to first numbers", "s", times.get(0), times.get(1));
        }
    }

    private static Topology drawing(Bench bench) throws IOException {
        return TopologyFile.read(bench.sample(NAME).resolve(NAME + TopologyFile.SUFFIX))
                .topology();
    }

    private static Bindings bindings(Bench bench) {
        return new Bindings(bench.sample(NAME), bench.scratch(), Map.of("output", "out.jsonl"));
    }

    private static double inIsobar(Workflows workflows, Topology drawing, Bindings bindings, Duration poll)
            throws Exception {
        return untilNumbers(
                workflows.sandbox().get().cluster(),
                poll,
                () -> workflows.runner().run(drawing, bindings, progress -> {}));
    }

    private static double withMaven(Sandbox stock, Path export) throws Exception {
        Files.setLastModifiedTime(
                export.resolve("src/main/java/" + CLASS.replace('.', '/') + ".java"), FileTime.from(Instant.now()));
        List<String> stormJar = stormJar(stock, export.resolve("target/" + NAME + ".jar"));
        return untilNumbers(stock.cluster(), POLL, () -> {
            Bench.maven(export, "--offline", "-DskipTests", "package");
            Bench.command(export, stormJar);
        });
    }

    /** The command that {@code storm jar} runs, with the sandbox's address and credentials. */
    private static List<String> stormJar(Sandbox cluster, Path jar) throws IOException {
        Path conf = Files.createDirectories(jar.resolveSibling("conf"));
        new ObjectMapper().writeValue(conf.resolve("storm.yaml").toFile(), cluster.clientConfig());
        String classPath = Stream.concat(
                        StormLibraries.installed().worker().stream(),
                        Stream.of(TopologyJar.homeOf(Sandbox.class.getName()), conf, jar))
                .map(Path::toString)
                .collect(joining(File.pathSeparator));
        return List.of(Jvm.executable(), "-cp", classPath, "-Dstorm.jar=" + jar, CLASS);
    }

    /** The seconds until a component has emitted, as seen by the watch that the window uses. Then kills the topology. */
    private static double untilNumbers(Cluster cluster, Duration poll, Bench.Work start) throws Exception {
        double seconds = Bench.seconds(() -> {
            start.run();
            TopologyWatch watch = new TopologyWatch(cluster, cluster.find(NAME).id());
            PollingDeadline deadline = new PollingDeadline(TIMEOUT, poll);
            while (watch.refresh().components().stream()
                    .allMatch(card -> card.reading().counts().emitted().orElse(0) == 0)) {
                if (!deadline.pause()) {
                    throw new IllegalStateException("No numbers came from " + cluster.address());
                }
            }
        });
        cluster.kill(cluster.find(NAME), Duration.ZERO);
        cluster.awaitNameFree(NAME, TIMEOUT);
        return seconds;
    }
}
