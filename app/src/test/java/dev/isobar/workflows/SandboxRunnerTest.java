package dev.isobar.workflows;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.condition.OS.WINDOWS;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.interaction.WorkflowException;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.io.TempDir;

/** The built-in components on real Storm. All tests share one sandbox, and each run replaces the one before. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SandboxRunnerTest {
    private static final String NUMBERS = """
            isobar: 1
            config: {%s}
            components:
              in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
              step: {type: filter, inputs: [{from: in}], properties: {condition: '%s'}}
              out: {type: file-sink, inputs: [{from: step}], properties: {path: out.jsonl}}
            """;

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    @TempDir
    Path project;

    private SandboxRun start(String yaml, Stream<String> input) throws Exception {
        Files.write(project.resolve("in.csv"), input.toList());
        Topology topology = TopologyFile.read(Files.writeString(project.resolve("test.topology.yaml"), yaml))
                .topology();
        return workflows.runner().run(topology, Bindings.defaults(project), progress -> {});
    }

    private SandboxRun startOnNumbers(int count, String config, String condition) throws Exception {
        return start(
                NUMBERS.formatted(config, condition),
                Stream.concat(Stream.of("n"), IntStream.range(0, count).mapToObj(String::valueOf)));
    }

    private static ComponentReading finish(SandboxRun run) throws Exception {
        return Runs.await(run, run::isDone).component("in").orElseThrow();
    }

    private List<String> output() throws IOException {
        return Files.readAllLines(project.resolve("out.jsonl"));
    }

    private static List<String> numbers(IntStream numbers) {
        return numbers.mapToObj(n -> "{\"n\":" + n + "}").toList();
    }

    /** Java that takes this long, and is true. */
    private static String taking(String millis) {
        return "!new java.util.concurrent.CountDownLatch(1).await(" + millis
                + ", java.util.concurrent.TimeUnit.MILLISECONDS)";
    }

    @Test
    void everyRecordArrivesOnceThroughTwoWorkersAndBadOnesTakeTheErrorsStream() throws Exception {
        SandboxRun run = start(
                """
                isobar: 1
                config: {topology.workers: 2}
                components:
                  in:
                    type: file-source
                    executors: 3
                    properties: {path: in.csv, fields: [{name: n, type: long}, {name: at, type: timestamp}, {name: tag, type: string}]}
                  more:
                    type: compute
                    executors: 2
                    inputs: [{from: in, grouping: fields, fields: [n]}]
                    properties:
                      fields:
                        - {name: n, type: long, expression: 'n * (n - 7) / (n - 7)'}
                        - {name: at, type: timestamp, expression: 'at.plus(Duration.ofDays(1))'}
                        - {name: tag, type: boolean, expression: 'tag == "x"'}
                  out: {type: file-sink, inputs: [{from: more}], properties: {path: out.jsonl}}
                  bad: {type: file-sink, inputs: [{from: in, stream: errors}, {from: more, stream: errors}], properties: {path: bad.jsonl}}
                  log: {type: log-sink, inputs: [{from: more, stream: errors}]}
                """,
                Stream.concat(
                        Stream.of("n,at,tag", "oops,2001-01-01,x"),
                        IntStream.range(0, 2_000).mapToObj(n -> n + ",2001-01-01,x")));

        ComponentReading source = finish(run);
        assertThat(source.rejected()).hasValue(1);
        assertThat(output())
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, 2_000)
                        .filter(n -> n != 7)
                        .mapToObj(n -> "{\"n\":" + n + ",\"at\":\"2001-01-02T00:00:00Z\",\"tag\":true}")
                        .toList());
        assertThat(Files.readString(project.resolve("bad.jsonl")))
                .hasLineCount(2)
                .contains(
                        "{\"component\":\"in\",\"source\":\"in.csv\",\"line\":2,\"error\":\"n: \\\"oops\\\" is not a number\",\"record\":\"oops,2001-01-01,x\"}",
                        "{\"component\":\"more\",\"source\":\"in.csv\",\"line\":10,\"error\":\"n: java.lang.ArithmeticException: / by zero\"");
        assertThat(run.deadLetterFiles()).isEmpty();
        try (Stream<Path> files = Files.walk(run.workerLogs())) {
            assertThat(files.filter(file -> file.endsWith("worker.log")))
                    .anySatisfy(log -> assertThat(log)
                            .content(UTF_8)
                            .containsPattern("-log-executor.*\\[INFO] \\{\"component\":\"more\""));
        }
    }

    @Test
    @DisabledOnOs(WINDOWS)
    void aSinkThatIsStuckForSeveralTimeoutsCausesNoReplays() throws Exception {
        assertThat(new ProcessBuilder("mkfifo", project.resolve("out.jsonl").toString())
                        .start()
                        .waitFor())
                .isZero();
        SandboxRun run = startOnNumbers(20_000, "topology.message.timeout.secs: 3", "true");
        List<String> lines = new ArrayList<>();
        try (BufferedReader pipe = Files.newBufferedReader(project.resolve("out.jsonl"))) {
            while (lines.size() < 20_000) {
                lines.add(pipe.readLine());
                if (lines.size() == 5_000) {
                    Thread.sleep(10_000);
                }
            }
            assertThat(finish(run).counts().failed()).hasValue(0);
        }
        assertThat(lines).isEqualTo(numbers(IntStream.range(0, 20_000)));
    }

    @Test
    @Tag("long")
    void aSlowStepCausesNoReplays() throws Exception {
        assertThat(finish(startOnNumbers(90, "topology.message.timeout.secs: 4", taking("100")))
                        .counts()
                        .failed())
                .hasValue(0);
        assertThat(output()).isEqualTo(numbers(IntStream.range(0, 90)));
    }

    @Test
    @Tag("long")
    void aRecordThatTakesLongerThanTheTimeoutIsWaitedFor() throws Exception {
        SandboxRun run = startOnNumbers(1, "topology.message.timeout.secs: 2", taking("5_000"));
        finish(run);
        assertThat(output()).isEqualTo(numbers(IntStream.range(0, 1)));
        assertThat(run.deadLetterFiles()).isEmpty();
    }

    @Test
    void runningAgainReplacesTheEarlierRunAndItsOutput() throws Exception {
        SandboxRun first = startOnNumbers(10, "", "true");
        finish(first);
        assertThatThrownBy(() -> startOnNumbers(10, "", "n <")).isInstanceOf(WorkflowException.HasProblems.class);
        assertThat(first.cluster().topologies())
                .extracting(TopologySummary::id)
                .containsExactly(first.topology().id());

        SandboxRun second = startOnNumbers(10, "", "n < 3");
        finish(second);
        assertThat(second.cluster().topologies())
                .extracting(TopologySummary::id)
                .containsExactly(second.topology().id());
        assertThat(output()).isEqualTo(numbers(IntStream.range(0, 3)));
    }
}
