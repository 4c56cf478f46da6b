package dev.isobar.workflows;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.sandbox.SandboxRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's own code on real Storm, through a killed worker, outages and records that it cannot handle. */
class OwnCodeGuaranteesTest {
    private static final Instant START = Instant.parse("2020-01-01T00:00:00Z");
    private static final int CLICKS = 8_000;
    private static final int NUMBERS = 6_000;
    private static final int POISON = 20;
    private static final int GAP_SECONDS = 30;

    private static final String DRAWING = """
            isobar: 1
            config: {topology.message.timeout.secs: 8}
            components:
              in:
                type: file-source
                properties: {path: in.csv, rate: 1000, fields: [{name: at, type: timestamp}, {name: user, type: string}, {name: price, type: string}]}
              sessions:
                type: java-keyed-step
                executors: 2
                inputs: [{from: in, grouping: fields, fields: [user]}]
                properties: {class: x.Sessions, key: [user], time: at, streams: [{fields: 'user: string, ended: timestamp, clicks: long'}]}
              sessions-out: {type: file-sink, inputs: [{from: sessions}], properties: {path: sessions.jsonl}}
              parse: {type: script-bolt, inputs: [{from: in}], properties: {script: parse.py, streams: [{fields: 'at: timestamp, user: string'}]}}
              minutes: {type: aggregate, inputs: [{from: parse}], properties: {time: at, figures: [{name: n}]}}
              minutes-out: {type: file-sink, inputs: [{from: minutes}], properties: {path: minutes.jsonl}}
              twice: {type: java-bolt, executors: 2, inputs: [{from: parse}], properties: {class: x.Twice, streams: [{fields: 'user: string'}]}}
              count: {type: count, inputs: [{from: twice}], properties: {key: [user]}}
              counts-out: {type: file-sink, inputs: [{from: count}], properties: {path: counts.jsonl}}
              numbers: {type: java-source, executors: 2, properties: {class: x.Numbers, finite: true, streams: [{fields: 'n: long'}]}}
              square: {type: java-step, inputs: [{from: numbers}], properties: {class: x.Square, streams: [{fields: 'n: long'}]}}
              batches: {type: java-sink, inputs: [{from: square}], properties: {class: x.Batches, transactional: true, arguments: [{value: '"FOLDER"'}]}}
            """;

    private static final Map<String, String> CLASSES = Map.of(
            "Sessions",
            """
            protected void process(Input input) {
                Instant last = state().get("last", Instant.class);
                if (last != null) {
                    state().deleteTimer(last.plusSeconds(%1$d));
                }
                state().put("clicks", last == null ? 1 : state().get("clicks", Long.class) + 1);
                state().put("last", input.at());
                state().setTimer(input.at().plusSeconds(%1$d));
            }
            protected void onTimer(Key key, Instant time) {
                emit(key.user(), state().get("last", Instant.class), state().get("clicks", Long.class));
                state().clear();
            }""".formatted(GAP_SECONDS),
            "Twice",
            """
            protected void process(Input input) {
                emit(input.user());
                emit(input.user());
            }""",
            "Numbers",
            """
            private long position;
            public OptionalDouble rate() { return OptionalDouble.of(750); }
            protected void connect(Task task, Start start) { position = start.only().position(); }
            protected void read() {
                if (position < %d) emit(position, position++); else end();
            }""".formatted(NUMBERS),
            "Square",
            """
            private static int outages;
            protected void process(Input input) throws IOException {
                if (input.n() == 7 && outages++ < 4) throw new IOException("away");
                emit(input.n() * input.n());
            }""",
            "Batches",
            """
            private final File folder;
            private final List<String> rows = new ArrayList<>();
            private String name;
            public Batches(String folder) { this.folder = new File(folder); }
            protected long claim(String claimed) {
                name = claimed + "=";
                return Arrays.stream(folder.list()).filter(file -> file.startsWith(name))
                        .mapToLong(file -> Long.parseLong(file.substring(name.length()))).max().orElse(0);
            }
            protected void write(Input input) { rows.add("" + input.n() / Long.signum(input.n())); }
            protected void rollback() { rows.clear(); }
            protected void commit(long batch) throws IOException {
                Files.move(Files.write(Path.of(folder + ".draft"), rows), folder.toPath().resolve(name + batch));
                rows.clear();
            }""");

    private record Click(Instant at, String user) {}

    @AutoClose
    private final Workflows workflows = Workflows.ofThisUser();

    @TempDir
    Path project;

    @Test
    void everyResultIsExactAndOnlyBadRecordsAreDeadLetters() throws Exception {
        Interpreters.need("python3");
        Random random = new Random(6);
        List<Click> clicks = LongStream.range(0, CLICKS)
                .mapToObj(n -> new Click(START.plusSeconds(n), "u" + random.nextInt(12)))
                .toList();
        List<Click> good = new ArrayList<>(clicks);
        Click poison = good.remove(POISON);
        Files.write(
                project.resolve("in.csv"),
                Stream.concat(
                                Stream.of("at,user,price"),
                                clicks.stream()
                                        .map(one ->
                                                one.at() + "," + one.user() + (one.equals(poison) ? ",free" : ",1")))
                        .toList());
        Path batches = Files.createDirectory(project.resolve("batches"));
        SandboxRun run = Runs.start(workflows.runner(), draw(batches), project, Map.of());

        TopologyReading reading = Runs.await(
                run,
                now -> rows("minutes.jsonl", "n").size() > 20
                        && rows("sessions.jsonl", "user").size() > 20
                        && now.component("parse").orElseThrow().rejected().orElse(0) == 1);
        Path worker = run.workerLogs()
                .resolve(String.valueOf(reading.workers().get(0).worker().port()));
        long pid = Long.parseLong(Files.readString(worker.resolve("worker.pid")).strip());
        assertThat(ProcessHandle.of(pid).orElseThrow().destroyForcibly()).isTrue();
        Files.createFile(project.resolve("service"));
        Runs.await(run, run::isDone);
        List<List<Object>> deadLetters = deadLetters(run);
        workflows.runner().stop(run);

        assertThat(rows("sessions.jsonl", "user", "ended", "clicks"))
                .containsExactlyInAnyOrderElementsOf(sessions(clicks));
        assertThat(rows("minutes.jsonl", "window_start", "n"))
                .containsExactlyInAnyOrderElementsOf(good.stream()
                        .collect(groupingBy(click -> click.at().truncatedTo(ChronoUnit.MINUTES), counting()))
                        .entrySet()
                        .stream()
                        .map(minute -> List.<Object>of(minute.getKey().toString(), minute.getValue()))
                        .toList());
        Map<String, Long> seen = new HashMap<>();
        assertThat(sorted(rows("counts.jsonl", "user", "count").stream()))
                .isEqualTo(sorted(good.stream()
                        .flatMap(click -> Stream.of(click.user(), click.user()))
                        .map(user -> List.of(user, seen.merge(user, 1L, Long::sum)))));
        assertThat(sorted(linesIn(batches).stream()))
                .isEqualTo(sorted(LongStream.range(1, NUMBERS).mapToObj(n -> n * n)));
        assertThat(deadLetters)
                .containsExactlyInAnyOrder(
                        List.of("batches", 0L, "java.lang.ArithmeticException: / by zero"),
                        List.of("parse", POISON + 2L, "ValueError: invalid literal for int() with base 10: 'free'"));
    }

    /** Each class and script is built on the base of its skeleton. */
    private Path draw(Path batches) throws IOException {
        Path file = Files.writeString(
                project.resolve("own.topology.yaml"),
                DRAWING.replace("FOLDER", batches.toString().replace('\\', '/')));
        CheckedTopology checked = Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(project));
        for (CheckedComponent card : checked.components().values()) {
            for (Skeleton skeleton : Skeleton.of(checked, card).stream().toList()) {
                skeleton.create();
            }
        }
        for (Map.Entry<String, String> own : CLASSES.entrySet()) {
            Files.writeString(
                    project.resolve("src/main/java/x/" + own.getKey() + ".java"),
                    "package x; import dev.isobar.api.Task; import java.io.*; import java.nio.file.*; import java.time.*;"
                            + " import java.util.*; public class %1$s extends %1$sBase { %2$s }"
                                    .formatted(own.getKey(), own.getValue()));
        }
        Path script = project.resolve("multilang/resources/parse.py");
        // The outage lasts until the kill, so the input cannot end before that, however slow this machine is.
        String body = """
                import os
                        if input.at == '%s' and not os.path.exists(r'%s'):
                            raise ConnectionError()
                        int(input.price)
                        self.emit(""".formatted(START.plusSeconds(CLICKS / 2), project.resolve("service"));
        Files.writeString(script, Files.readString(script).replace("self.emit(", body));
        return file;
    }

    private static List<List<Object>> sessions(List<Click> clicks) {
        List<List<Object>> sessions = new ArrayList<>();
        clicks.stream().collect(groupingBy(Click::user)).forEach((user, own) -> {
            long count = 0;
            for (int i = 0; i < own.size(); i++) {
                count++;
                Instant at = own.get(i).at();
                if (i + 1 == own.size() || own.get(i + 1).at().isAfter(at.plusSeconds(GAP_SECONDS))) {
                    sessions.add(List.of(user, at.toString(), count));
                    count = 0;
                }
            }
        });
        return sessions;
    }

    private static List<List<Object>> deadLetters(SandboxRun run) throws IOException {
        try (Stream<Path> files = Files.walk(run.workerLogs())) {
            return files.filter(file -> file.endsWith("dead-letters.log"))
                    .flatMap(file -> Runs.rows(file, "component", "line", "error").stream())
                    .toList();
        }
    }

    private static List<String> linesIn(Path folder) throws IOException {
        List<String> lines = new ArrayList<>();
        try (Stream<Path> files = Files.list(folder)) {
            for (Path file : files.toList()) {
                lines.addAll(Files.readAllLines(file));
            }
        }
        return lines;
    }

    private static List<String> sorted(Stream<?> items) {
        return items.map(String::valueOf).sorted().toList();
    }

    private List<List<Object>> rows(String file, String... fields) {
        return Runs.rows(project.resolve(file), fields);
    }
}
