package dev.isobar.benchmarks.throughput;

import com.fasterxml.jackson.core.JsonFactory;
import dev.isobar.api.process.ClassPaths;
import dev.isobar.benchmarks.drawn.InputSource;
import dev.isobar.benchmarks.handwritten.StormJobs;
import dev.isobar.benchmarks.harness.Bench;
import dev.isobar.benchmarks.input.Job;
import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.engine.deployment.Resumption;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.workflows.build.DrawingBuilder;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.spi.ToolProvider;
import org.apache.storm.Config;
import org.apache.storm.utils.Utils;

/** Runs jobs on Storm: from their drawings, or as written by hand. */
final class StormRunners implements Closeable {
    private static final Duration TIMEOUT = Duration.ofMinutes(5);

    private final Workload workload;
    private final Path drawings;
    private final Path project;
    private final Path ownClasses;
    private final Cluster cluster;
    private final Runnable endCluster;
    private final List<DrawingBuilder.Built> builds = new ArrayList<>();

    /** In a sandbox of its own. */
    StormRunners(Bench bench, Workload workload) throws IOException, InterruptedException {
        this(bench, workload, Sandbox.start(bench.scratch()));
    }

    private StormRunners(Bench bench, Workload workload, Sandbox sandbox) throws IOException {
        this(bench, workload, sandbox.cluster(), sandbox::close);
    }

    /** On a cluster whose workers see this machine's files. */
    StormRunners(Bench bench, Workload workload, Cluster cluster, Runnable endCluster) throws IOException {
        this.cluster = cluster;
        this.endCluster = endCluster;
        this.workload = workload;
        drawings = bench.repository().resolve("benchmarks/drawings");
        project = Files.createDirectory(bench.scratch().resolve("project"));
        Files.copy(workload.campaigns(), project.resolve("campaigns.csv"));
        ownClasses = pack(bench.scratch().resolve("jobs.jar"), Job.class, InputSource.class, StormJobs.class);
        new LibraryResolver().addJar(project, ownClasses);
    }

    Topology drawing(String name) throws IOException {
        return TopologyFile.read(drawings.resolve(name + TopologyFile.SUFFIX)).topology();
    }

    Runner drawn(String name, Topology drawing, WorkerSetup setup) throws Exception {
        // A build for the sandbox would ignore the drawing's store.
        WorkerLocation workers = drawing.settings().get(StoreSettings.URL.key()).isPresent()
                ? WorkerLocation.ELSEWHERE
                : WorkerLocation.HERE;
        DrawingBuilder builder = new DrawingBuilder();
        Bindings bindings = new Bindings(
                project, project, Map.of("scoreboard", workload.scoreboard().toString()));
        DrawingBuilder.Built built =
                builder.build(builder.approve(drawing, bindings, workers), workers, Map.of(), progress -> {});
        builds.add(built);
        // Otherwise a round could go on from the checkpoints of the one before.
        Map<String, Object> fresh = Resumption.of(Resumption.Mode.FRESH).config();
        return runner(name, setup.applyTo(built.submission().withConfig(Set.of(), fresh)));
    }

    Runner byHand(Job job) {
        byte[] topology = Utils.thriftSerialize(StormJobs.create(
                job, workload.scoreboard().toString(), workload.campaigns().toString(), workload.visits()));
        Map<String, Object> config = new HashMap<>(StormJobs.CONFIG);
        config.put(ConfigKeys.PROBE, false);
        config.put(
                Config.TOPOLOGY_CLASSPATH,
                List.of(ClassPaths.homeOf(JsonFactory.class).toString()));
        Submission plain = new Submission("by-hand", ownClasses, topology, "{}", Map.of());
        return runner("Storm by hand", WorkerSetup.STOCK.applyTo(plain.withConfig(Set.of(), config)));
    }

    @Override
    public void close() throws IOException {
        endCluster.run();
        for (DrawingBuilder.Built built : builds) {
            built.close();
        }
    }

    private Runner runner(String name, Submission submission) {
        int workers = Integer.parseInt(submission.given().values().getOrDefault(Config.TOPOLOGY_WORKERS, "1"));
        return new Runner(name, workers, () -> {
            TopologySummary running = cluster.submit(submission, (bytes, total) -> {});
            return () -> {
                cluster.kill(running, Duration.ZERO);
                cluster.awaitNameFree(running.name(), TIMEOUT);
            };
        });
    }

    /** Writes a jar with the packages of these classes. */
    private static Path pack(Path jar, Class<?>... members) throws IOException {
        List<String> arguments = new ArrayList<>(List.of("--create", "--file", jar.toString()));
        for (Class<?> member : members) {
            arguments.addAll(List.of(
                    "-C",
                    ClassPaths.homeOf(member).toString(),
                    member.getPackageName().replace('.', '/')));
        }
        if (ToolProvider.findFirst("jar").orElseThrow().run(System.err, System.err, arguments.toArray(String[]::new))
                != 0) {
            throw new IOException("Cannot write " + jar);
        }
        return jar;
    }
}
