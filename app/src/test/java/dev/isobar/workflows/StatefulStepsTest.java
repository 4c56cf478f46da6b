package dev.isobar.workflows;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Redis;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.sandbox.SandboxRun;
import dev.isobar.workflows.state.StateConsequences;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;

/** Checkpoints and time on real Storm. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class StatefulStepsTest {
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");
    private static final int RECORDS = 15_000;
    private static final String ALL_STATE = """
            isobar: 1
            config: {topology.workers: 2, topology.message.timeout.secs: 8}
            components:
              in:
                type: file-source
                executors: 2
                properties:
                  path: in.csv
                  rate: 1000
                  fields: [{name: at, type: timestamp}, {name: id, type: long}, {name: text, type: string}]
              words: {type: split, executors: 2, inputs: [{from: in}], properties: {field: text, as: word}}
              count: {type: count, executors: 2, inputs: [{from: words, grouping: fields, fields: [word]}], properties: {key: [word]}}
              firsts: {type: deduplicate, executors: 2, inputs: [{from: in, grouping: fields, fields: [id]}], properties: {key: [id]}}
              ids: {type: aggregate, inputs: [{from: firsts}], properties: {window: '', figures: [{name: n}]}}
              minutes:
                type: aggregate
                executors: 2
                inputs: [{from: words, grouping: fields, fields: [word]}]
                properties: {key: [word], time: at, figures: [{name: n}]}
              totals:
                type: aggregate
                inputs: [{from: minutes}]
                properties: {time: window_start, figures: [{name: total, function: sum, of: n}]}
              top: {type: top, inputs: [{from: minutes}], properties: {by: n, n: 1, time: window_start}}
              join: {type: join, inputs: [{from: top}, {from: totals}], properties: {time: window_start}}
              counts-out: {type: file-sink, inputs: [{from: count}], properties: {path: counts.jsonl}}
              ids-out: {type: file-sink, inputs: [{from: ids}], properties: {path: ids.jsonl}}
              join-out: {type: file-sink, inputs: [{from: join}], properties: {path: join.jsonl}}
            """;

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    @TempDir
    Path project;

    private SandboxRun start(String yaml) throws Exception {
        return Runs.start(
                workflows.runner(), Files.writeString(project.resolve("state.topology.yaml"), yaml), project, Map.of());
    }

    /** Builds it as for a cluster, where a store is used, and submits that to the sandbox. */
    private SandboxRun startAsOnACluster(String yaml) throws Exception {
        Topology topology = TopologyFile.read(Files.writeString(project.resolve("stored.topology.yaml"), yaml))
                .topology();
        CheckedTopology checked =
                workflows.builder().approve(topology, Bindings.defaults(project), WorkerLocation.ELSEWHERE);
        Map<String, String> credentials = new ProjectSecrets(new MemoryKeychain(), variable -> Given.PASSWORD)
                .credentials("production", checked.secretsOnACluster());
        Sandbox sandbox = workflows.sandbox().get();
        try (DrawingBuilder.Built built =
                workflows.builder().build(checked, WorkerLocation.ELSEWHERE, credentials, progress -> {})) {
            TopologySummary submitted = sandbox.cluster().submit(built.submission(), (bytes, total) -> {});
            return new SandboxRun(
                    sandbox.cluster(),
                    submitted,
                    checked,
                    sandbox.workerLogs().resolve(submitted.id()),
                    Optional.empty());
        }
    }

    @Test
    @Tag("long")
    void onAClusterCheckpointsGoToRedisAndAnOutageOfItCausesNoReplay() throws Exception {
        try (Redis redis = new Redis()) {
            SandboxRun run = startAsOnACluster("""
                    isobar: 1
                    config: {topology.message.timeout.secs: 5, isobar.state.url: '%s', isobar.state.password: '${secret:password}'}
                    components:
                      made: {type: generator, properties: {rate: 1000, records: 3000, fields: [{name: k, kind: text, values: a}]}}
                      count: {type: count, inputs: [{from: made}], properties: {key: [k]}}
                      out: {type: file-sink, inputs: [{from: count}], properties: {path: out.jsonl}}
                    """.formatted(redis.url()));
            Await.until(() -> assertThat(rows("out.jsonl")).isNotEmpty());
            redis.stop();
            Runs.await(
                    run,
                    now -> now.component("count")
                            .flatMap(ComponentReading::lastError)
                            .isPresent());
            redis.start();
            TopologyReading reading = Runs.await(run, run::isDone);
            workflows.runner().stop(run);

            assertThat(rows("out.jsonl", "count"))
                    .isEqualTo(
                            LongStream.rangeClosed(1, 3_000).mapToObj(List::of).toList());
            assertThat(redis.client().keys("isobar:*")).isNotEmpty();
            assertThat(new StateConsequences(reading.config()).ofRebalance())
                    .contains("go on from their checkpoints in redis://");
        }
    }

    private List<List<Object>> rows(String file, String... fields) {
        return Runs.rows(project.resolve(file), fields);
    }

    private static void killWorker(SandboxRun run, TopologyReading reading, int index) throws IOException {
        Path folder = run.workerLogs()
                .resolve(String.valueOf(reading.workers().get(index).worker().port()));
        long pid = Long.parseLong(Files.readString(folder.resolve("worker.pid")).strip());
        assertThat(ProcessHandle.of(pid).orElseThrow().destroyForcibly()).isTrue();
    }

    private TopologyReading awaitMoreWindows(SandboxRun run) throws Exception {
        int before = rows("join.jsonl").size();
        TopologyReading reading = Runs.await(run, unused -> rows("join.jsonl").size() > before + 20);
        assertThat(rows("ids.jsonl")).as("the input has not ended").isEmpty();
        return reading;
    }

    @Test
    void everyResultIsExactAfterAKilledWorkerAndARebalance() throws Exception {
        Random random = new Random(5);
        List<List<String>> texts = Stream.generate(() -> List.of("w" + random.nextInt(9), "w" + random.nextInt(9)))
                .limit(RECORDS)
                .toList();
        Files.write(
                project.resolve("in.csv"),
                Stream.concat(
                                Stream.of("at,id,text"),
                                IntStream.range(0, RECORDS)
                                        .mapToObj(n -> START.plusSeconds(n) + "," + n / 3 + ","
                                                + String.join(" ", texts.get(n))))
                        .toList());
        SandboxRun run = start(ALL_STATE);

        TopologyReading reading = awaitMoreWindows(run);
        killWorker(run, reading, 0);
        awaitMoreWindows(run);
        run.cluster()
                .deployer()
                .rebalance(run.topology(), new Rebalance(OptionalInt.of(1), Map.of("minutes", 1), Duration.ZERO));
        Runs.await(run, run::isDone);
        workflows.runner().stop(run);

        List<List<Object>> updates = new ArrayList<>();
        countWords(texts)
                .forEach((word, total) -> LongStream.rangeClosed(1, total).forEach(n -> updates.add(List.of(word, n))));
        assertThat(rows("counts.jsonl", "word", "count")).hasSameSizeAs(updates);
        assertThat(Set.copyOf(rows("counts.jsonl", "word", "count"))).isEqualTo(Set.copyOf(updates));
        assertThat(rows("ids.jsonl", "n")).containsExactly(List.of(RECORDS / 3L));
        assertThat(rows("join.jsonl", "window_start", "word", "n", "total"))
                .containsExactlyInAnyOrderElementsOf(IntStream.range(0, RECORDS / 60)
                        .mapToObj(minute -> topOfMinute(minute, texts.subList(60 * minute, 60 * minute + 60)))
                        .toList());
        assertThat(run.deadLetterFiles()).isEmpty();
    }

    @Test
    void aWorkerThatIsKilledAfterAllIsAckedWritesNothingAgain() throws Exception {
        List<String> lines = Stream.concat(
                        Stream.of("n"), IntStream.range(0, 3_000).mapToObj(String::valueOf))
                .toList();
        Files.write(project.resolve("in.csv"), lines);
        SandboxRun run = start("""
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  csv: {type: csv-sink, inputs: [{from: in}], properties: {path: out.csv}}
                  table: {type: sql-sink, inputs: [{from: in}], properties: {database: rows, table: rows_in}}
                """);
        killWorker(run, Runs.await(run, run::isDone), 0);

        // The counts are those of the new worker once it has ended with nothing read.
        Runs.await(
                run,
                now -> run.isDone(now)
                        && now.component("in").orElseThrow().counts().emitted().orElse(0) == 0);
        workflows.runner().stop(run);

        assertThat(Files.readAllLines(project.resolve("out.csv"))).isEqualTo(lines);
        Await.until(() -> assertThat(Postgres.query(
                        "jdbc:h2:file:" + project.resolve("rows"), "", "", "select count(*) from rows_in"))
                .containsExactly("3000"));
    }

    @Test
    @Tag("long")
    void aKeyedStepsStateMayBeLargerThanTheHeap() throws Exception {
        SandboxRun run = start("""
                isobar: 1
                config: {topology.worker.childopts: -Xmx96m}
                components:
                  made:
                    type: generator
                    properties: {rate: '', records: 300000, fields: [{name: n, kind: sequence}]}
                  keyed:
                    type: compute
                    inputs: [{from: made}]
                    properties: {fields: [{name: k, type: string, expression: '"k".repeat(1000) + n % 150000'}]}
                  firsts: {type: deduplicate, inputs: [{from: keyed}], properties: {key: [k], remember: 1h}}
                  all: {type: aggregate, inputs: [{from: firsts}], properties: {window: '', figures: [{name: n}]}}
                  out: {type: file-sink, inputs: [{from: all}], properties: {path: out.jsonl}}
                """);

        TopologyReading reading = Runs.await(run, run::isDone);
        workflows.runner().stop(run);

        assertThat(rows("out.jsonl", "n")).containsExactly(List.of(150_000L));
        assertThat(reading.component("firsts").orElseThrow().errors()).isEmpty();
        assertThat(reading.component("made").orElseThrow().counts().failed()).hasValue(0);
    }

    @Test
    void fullStateHoldsTheSourceBackAndSaysSoUntilThereIsRoom() throws Exception {
        SandboxRun run = start("""
                isobar: 1
                config: {topology.worker.childopts: -Xmx96m}
                components:
                  made:
                    type: generator
                    properties: {rate: '', records: 25000, fields: [{name: n, kind: sequence}, {name: k, kind: text, values: '%s{n}'}]}
                  each: {type: aggregate, inputs: [{from: made}], properties: {key: [k], window: 6s, figures: [{name: one}]}}
                  all: {type: aggregate, inputs: [{from: each}], properties: {window: '', figures: [{name: n}]}}
                  out: {type: file-sink, inputs: [{from: all}], properties: {path: out.jsonl}}
                """.formatted("k".repeat(1_000)));

        TopologyReading reading = Runs.await(run, run::isDone);
        workflows.runner().stop(run);

        assertThat(rows("out.jsonl", "n")).containsExactly(List.of(25_000L));
        assertThat(reading.component("each").orElseThrow().errors())
                .isNotEmpty()
                .allSatisfy(error -> assertThat(error.stackTrace()).contains("state is full", "source is held back"));
        assertThat(reading.component("made").orElseThrow().counts().failed()).hasValue(0);
    }

    @Test
    @Tag("long")
    void bundlesDoNotTimeOutWhenAStepSuddenlyGetsSlow() throws Exception {
        SandboxRun run = start("""
                isobar: 1
                config: {topology.message.timeout.secs: 4}
                components:
                  made: {type: generator, properties: {rate: '', records: 1004000, fields: [{name: n, kind: sequence}]}}
                  slow:
                    type: filter
                    inputs: [{from: made}]
                    properties:
                      condition: n <= 1000000 || new java.util.concurrent.CompletableFuture<Boolean>().completeOnTimeout(true, 4, java.util.concurrent.TimeUnit.MILLISECONDS).join()
                  all: {type: aggregate, inputs: [{from: slow}], properties: {window: '', figures: [{name: n}]}}
                  out: {type: file-sink, inputs: [{from: all}], properties: {path: out.jsonl}}
                """);

        TopologyReading reading = Runs.await(run, run::isDone);
        workflows.runner().stop(run);

        assertThat(rows("out.jsonl", "n")).containsExactly(List.of(1_004_000L));
        assertThat(reading.component("made").orElseThrow().counts().failed()).hasValue(0);
    }

    @Test
    @Tag("long")
    void aJoinThatItsLeadingInputHasFilledGoesOnWithTheOther() throws Exception {
        SandboxRun run =
                start("""
        isobar: 1
        config: {topology.worker.childopts: -Xmx96m}
        components:
          ahead:
            type: generator
            properties: {%1$s, fields: [{name: n, kind: sequence}, {name: time, kind: time}, {name: text, kind: text, values: '%2$s'}]}
          other: {type: generator, properties: {%1$s, fields: [{name: n, kind: sequence}, {name: time, kind: time}]}}
          behind:
            type: filter
            inputs: [{from: other}]
            properties:
              condition: n %% 20 == 0 && new java.util.concurrent.CompletableFuture<Boolean>().completeOnTimeout(true, 20, java.util.concurrent.TimeUnit.MILLISECONDS).join()
          both: {type: join, inputs: [{from: ahead}, {from: behind}], properties: {key: [n], window: 1s, time: time, lateness: 0s}}
          all: {type: aggregate, inputs: [{from: both}], properties: {window: '', figures: [{name: pairs}]}}
          out: {type: file-sink, inputs: [{from: all}], properties: {path: out.jsonl}}
        """.formatted("rate: 1000, records: 30000, start: '2025-01-01T00:00:00Z'", "k".repeat(2_000)));

        TopologyReading reading = Runs.await(run, run::isDone);
        workflows.runner().stop(run);

        assertThat(rows("out.jsonl", "pairs")).containsExactly(List.of(1_500L));
        assertThat(reading.component("both").orElseThrow().errors())
                .anyMatch(error -> error.stackTrace().contains("state is full"));
    }

    private static Map<String, Long> countWords(List<List<String>> texts) {
        return texts.stream().flatMap(List::stream).collect(groupingBy(word -> word, TreeMap::new, counting()));
    }

    private static List<Object> topOfMinute(int minute, List<List<String>> texts) {
        Map<String, Long> counts = countWords(texts);
        long most = Collections.max(counts.values());
        String word = counts.keySet().stream()
                .filter(key -> counts.get(key) == most)
                .findFirst()
                .orElseThrow();
        return List.of(START.plusSeconds(60L * minute).toString(), word, most, 120L);
    }

    @Test
    @Tag("long")
    void windowsLongerThanTheTimeoutCloseOnEndlessInputWithNoReplayThoughSomeTasksGetNothing() throws Exception {
        Files.writeString(project.resolve("in.csv"), """
                at
                2020-01-01 00:00:10
                2020-01-01 00:01:04
                2020-01-01 00:00:20
                2020-01-01 00:01:05
                2020-01-01 00:01:06
                2020-01-01 00:00:30
                """);
        SandboxRun run = start("""
                isobar: 1
                config: {topology.message.timeout.secs: 5, topology.max.spout.pending: 3}
                components:
                  made:
                    type: generator
                    executors: 2
                    properties: {rate: 20, fields: [{name: at, kind: time}, {name: k, kind: text, values: only}]}
                  slow: {type: aggregate, inputs: [{from: made}], properties: {window: 6s, figures: [{name: n}]}}
                  seconds:
                    type: aggregate
                    executors: 3
                    inputs: [{from: made, grouping: fields, fields: [k]}]
                    properties: {key: [k], window: 1s, time: at, lateness: 0s, figures: [{name: n}]}
                  top: {type: top, inputs: [{from: seconds}], properties: {by: n, window: 1s, time: window_start}}
                  slow-out: {type: file-sink, inputs: [{from: slow}], properties: {path: slow.jsonl}}
                  top-out: {type: file-sink, inputs: [{from: top}], properties: {path: top.jsonl}}
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: at, type: timestamp}]}}
                  minutes: {type: aggregate, inputs: [{from: in}], properties: {time: at, figures: [{name: n}]}}
                  minutes-out: {type: file-sink, inputs: [{from: minutes}], properties: {path: minutes.jsonl}}
                  late-out: {type: file-sink, inputs: [{from: minutes, stream: late}], properties: {path: late.jsonl}}
                """);

        TopologyReading reading = Runs.await(
                run,
                now -> run.isDone(now)
                        && rows("slow.jsonl").size() >= 2
                        && rows("top.jsonl").size() >= 3);

        workflows.runner().stop(run);

        assertThat(reading.components()).hasSize(10).allSatisfy(component -> {
            assertThat(component.counts().failed()).hasValue(0);
            assertThat(component.errors()).isEmpty();
        });
        assertThat(rows("slow.jsonl", "window_start")).doesNotHaveDuplicates();
        assertThat(rows("top.jsonl", "window_start")).doesNotHaveDuplicates();
        assertThat(rows("minutes.jsonl", "window_start", "n"))
                .containsExactly(List.of("2020-01-01T00:00:00Z", 2L), List.of("2020-01-01T00:01:00Z", 3L));
        assertThat(rows("late.jsonl", "at")).containsExactly(List.of("2020-01-01T00:00:30Z"));
    }
}
