package dev.isobar.workflows;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.components.probe.protocol.ProbeNames;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.flux.FluxFilter;
import dev.isobar.model.flux.FluxSource;
import dev.isobar.workflows.export.Exporter;
import dev.isobar.workflows.flux.FluxImporter;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Imported topologies, and exported files as Flux's own builder makes them, in the sandbox. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class FluxOnStormTest {
    private static final Path FLIGHTS =
            Path.of("..", "samples", "flight-delays").toAbsolutePath().normalize();

    private static final String LOGIN = """
            name: login
            includes:
              - {resource: true, file: /library.yaml}
            config:
              shop.password: "from config"
            components:
              - {id: log, className: java.io.File, constructorArgs: ["${log}"]}
            spouts:
              - {id: words, className: org.apache.storm.testing.TestWordSpout}
            bolts:
              - id: first
                className: shop.Parts$Login
                constructorArgs: [ref: log]
                parallelism: ${threads}
                properties: [{name: password, value: "from a setter"}]
              - {id: second, className: shop.Parts$Echo, constructorArgs: [ref: log]}
            streams:
              - from: words
                to: first
                grouping:
                  type: CUSTOM
                  customClass: {className: org.apache.storm.testing.NGrouping, constructorArgs: [1]}
              - {from: first, to: second, grouping: {type: FIELDS, args: [said], streamId: said}}
              - {from: __system, to: second, grouping: {type: SHUFFLE, streamId: __tick}}
            workerHooks:
              - {id: hook, className: shop.Parts$Hook, constructorArgs: [ref: log]}
            """;

    private static final String PARTS = """
            package shop;

            import java.io.*;
            import java.util.*;
            import org.apache.storm.task.*;
            import org.apache.storm.topology.*;
            import org.apache.storm.tuple.*;

            public class Parts {
                static synchronized void note(File log, Object line) {
                    try (Writer out = new FileWriter(log, true)) {
                        out.write(line + "\\n");
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                }

                public static class Login extends org.apache.storm.topology.base.BaseBasicBolt {
                    public String password;
                    private String said;
                    public Login(File log) {}
                    public void prepare(Map<String, Object> config, TopologyContext context) {
                        said = password + ", " + config.get("shop.password") + ", " + config.get("shop.colour") + ", " + context.getComponentTasks("first").size();
                    }
                    public void execute(Tuple tuple, BasicOutputCollector out) { out.emit("said", new Values(said)); }
                    public void declareOutputFields(OutputFieldsDeclarer declarer) { declarer.declareStream("said", new Fields("said")); }
                }

                public static class Echo extends org.apache.storm.topology.base.BaseBasicBolt {
                    private final File log;
                    public Echo(File log) { this.log = log; }
                    public void execute(Tuple tuple, BasicOutputCollector out) {
                        note(log, tuple.contains("said") ? tuple.getStringByField("said") : "tick");
                    }
                    public void declareOutputFields(OutputFieldsDeclarer declarer) {}
                }

                public static class Hook extends org.apache.storm.hooks.BaseWorkerHook {
                    private final File log;
                    public Hook(File log) { this.log = log; }
                    public void start(Map<String, Object> config, WorkerUserContext context) { note(log, "hook"); }
                }
            }
            """;

    @TempDir
    Path folder;

    private final ProjectSecrets secrets = new ProjectSecrets(new MemoryKeychain(), name -> null);

    @AutoClose
    private final Workflows workflows = new Workflows(Home.ofThisUser(), secrets, Map.of());

    /** Exports the jar and the Flux file, and submits what Flux builds from the two. */
    private void runThroughFlux(Path file, Map<String, String> parameters, Callable<Boolean> done) throws Exception {
        Topology topology = TopologyFile.read(file).topology();
        Bindings bindings = new Bindings(file.getParent(), folder, parameters);
        Path jar = folder.resolve("exported.jar");
        Path yaml = folder.resolve("exported.yaml");
        new Exporter(workflows.builder()).jar(topology, bindings, jar, progress -> {});
        new Exporter(workflows.builder()).flux(topology, bindings, yaml, progress -> {});
        Cluster cluster = workflows.sandbox().get().cluster();
        try (RealFlux flux = new RealFlux(jar)) {
            Submission submission = flux.build(yaml, jar, Map.of());
            assertThat(submission.configJson())
                    .contains(ProbeNames.HOOK_CLASS, ProbeNames.REPORTER_CLASS, ProbeNames.WAIT_STRATEGY_CLASS);
            TopologySummary submitted = cluster.submit(submission, (bytes, total) -> {});
            try {
                await(done);
            } finally {
                cluster.kill(submitted, Duration.ZERO);
            }
        }
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        PollingDeadline deadline = new PollingDeadline(Duration.ofMinutes(3));
        while (!condition.call()) {
            assertThat(deadline.pause()).as("time is left").isTrue();
        }
    }

    @Test
    void theFlightDelaysSampleGivesTheSameCountsThroughFlux() throws Exception {
        Map<String, Long> late = Files.readAllLines(FLIGHTS.resolve("flights.csv")).stream()
                .skip(1)
                .map(line -> line.split(",", -1))
                .filter(flight -> Double.parseDouble(flight[1]) > 15)
                .collect(groupingBy(flight -> flight[3], counting()));
        long lines = late.values().stream().mapToLong(Long::longValue).sum();
        Path output = folder.resolve("late.jsonl");

        runThroughFlux(
                FLIGHTS.resolve("flight-delays.topology.yaml"),
                Map.of("output", "late.jsonl"),
                () -> Runs.rows(output, "origin").size() >= lines);

        assertThat(Runs.rows(output, "origin", "count").stream()
                        .collect(toMap(row -> (String) row.get(0), row -> (Long) row.get(1), Math::max)))
                .isEqualTo(late);
    }

    @Test
    @Tag("long")
    void aFastSourceSendsBundlesThroughFlux() throws Exception {
        Path file = Files.writeString(
                Files.createDirectories(folder.resolve("fast")).resolve("fast.topology.yaml"), """
                isobar: 1
                config: {topology.workers: 2}
                components:
                  in: {type: generator, properties: {records: 100000, rate: "", fields: [{name: n, kind: sequence}]}}
                  some: {type: filter, executors: 2, inputs: [{from: in}], properties: {condition: 'n % 100 == 0'}}
                  out: {type: file-sink, inputs: [{from: some}], properties: {path: "${output}"}}
                parameters: {output: ""}
                """);
        Path output = folder.resolve("some.jsonl");
        Cluster cluster = workflows.sandbox().get().cluster();

        runThroughFlux(file, Map.of("output", output.toString()), () -> {
            TopologyReading reading = cluster.read(cluster.find("fast").id());
            return reading.ended()
                    && reading.components().stream()
                            .allMatch(card -> card.counts().bundled());
        });

        assertThat(Runs.rows(output, "n")).hasSize(1_000).doesNotHaveDuplicates();
    }

    @Test
    @Tag("long")
    void windowsAndJoinsCloseThroughFlux() throws Exception {
        Path output = folder.resolve("worst.jsonl");

        runThroughFlux(
                FLIGHTS.resolve("worst-airports.topology.yaml"),
                Map.of("output", "worst.jsonl"),
                () -> Runs.rows(output, "origin").size() >= 90 * 3);

        assertThat(Runs.rows(output, "origin", "airport"))
                .hasSize(90 * 3)
                .contains(List.of("ORD", "Chicago O'Hare International"));
    }

    @Test
    @Tag("long")
    void aBoltsOwnTicksComeThroughFlux() throws Exception {
        Path log = folder.resolve("ticks.log");
        Path project = withParts();
        Path file = Files.writeString(project.resolve("ticks.topology.yaml"), """
                isobar: 1
                parameters: {log: ""}
                components:
                  words: {type: java-spout, properties: {class: org.apache.storm.testing.TestWordSpout}}
                  count:
                    type: java-bolt
                    executors: 2
                    inputs: [{from: words, grouping: partial-key, fields: [word]}]
                    properties: {class: org.apache.storm.testing.TestWordCounter}
                  clock:
                    type: java-bolt
                    properties:
                      class: shop.Parts.Echo
                      arguments: [{value: "@log"}]
                      objects: [{name: log, class: java.io.File, arguments: "${log}"}]
                      system: [{stream: __tick}]
                    config: {topology.tick.tuple.freq.secs: 1}
                """);

        runThroughFlux(
                file,
                Map.of("log", log.toString()),
                () -> Files.exists(log) && Files.readAllLines(log).size() >= 3);

        assertThat(Files.readAllLines(log)).containsOnly("tick");
    }

    @Test
    void anImportedTopologyRunsOnceItsClassesAreThere() throws Exception {
        Path log = folder.resolve("login.log");
        Path flux = Files.writeString(folder.resolve("login.yaml"), LOGIN);
        Path file = new FluxImporter(workflows.builder(), secrets)
                .into(folder.resolve("shop"), new FluxSource(flux, FluxFilter.NONE, folder, List.of()))
                .file();
        Files.writeString(
                Files.createDirectories(withParts().resolve("src/main/resources"))
                        .resolve("library.yaml"),
                "config: {shop.colour: green, shop.password: none}");

        SandboxRun run = Runs.start(workflows.runner(), file, folder, Map.of("log", log.toString(), "threads", "2"));
        try {
            await(() -> Files.exists(log) && Files.readAllLines(log).size() >= 3);
            assertThat(run.cluster().read(run.topology().id()).config().toString())
                    .doesNotContain("from config");
        } finally {
            workflows.runner().stop(run);
        }

        assertThat(Files.readAllLines(log)).containsOnly("hook", "from a setter, from config, green, 2");
    }

    private Path withParts() throws IOException {
        Path project = folder.resolve("shop");
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java/shop")).resolve("Parts.java"), PARTS);
        return project;
    }
}
