package dev.isobar.app.cli;

import static dev.isobar.app.kit.control.Nodes.column;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.components.testing.Await;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** State that outlives a run, in the sandbox and on a cluster. */
class StateCommandsTest {
    /** More than any of these runs reads. */
    private static final int RECORDS = 100_000;

    private static final String DAYS = """
            isobar: 1
            parameters: {window: 1d, jvm: -Xss1m}
            config: {topology.worker.childopts: '${jvm}'}
            components:
              in:
                type: file-source
                properties: {path: in.csv, rate: 100, fields: [{name: n, type: long}, {name: at, type: timestamp}]}
              day:
                type: aggregate
                inputs: [{from: in}]
                properties: {window: '${window}', time: at, figures: [{name: records}, {name: total, function: sum, of: n}]}
              %s
            """;
    private static final String TO_FILES = """
            rows: {type: file-sink, inputs: [{from: in}], properties: {path: rows.jsonl}}
              days: {type: file-sink, inputs: [{from: day}], properties: {path: days.jsonl}}""";
    private static final String TO_LOG = "days: {type: log-sink, inputs: [{from: day}]}";

    @TempDir
    Path folder;

    private CommandResult.User user;
    private Path project;

    @BeforeEach
    void writeInput() throws IOException {
        user = new CommandResult.User(new Home(folder.resolve("home")));
        project = Files.createDirectory(folder.resolve("days"));
        Files.write(
                project.resolve("in.csv"),
                Stream.concat(Stream.of("n,at"), IntStream.range(0, RECORDS).mapToObj(n -> n + ",2020-01-01T10:00:00Z"))
                        .toList());
    }

    private void draw(String sinks) throws IOException {
        Files.writeString(project.resolve("days.topology.yaml"), DAYS.formatted(sinks));
    }

    private List<Long> column(String file, String field) throws IOException {
        List<Long> values = new ArrayList<>();
        if (Files.exists(project.resolve(file))) {
            for (String line : Files.readAllLines(project.resolve(file))) {
                values.add(new ObjectMapper().readTree(line).get(field).asLong());
            }
        }
        return values;
    }

    /** Adds the profile prod, with its password and a folder as its state store. */
    private void addProd(FrontDoor nimbus) throws Exception {
        String store = "file:" + Files.createDirectory(folder.resolve("store"));
        user.isobar(
                "cluster", "add", "prod", "--nimbus", nimbus.address(), "--nimbus-user", "ops", "--state-url", store);
        user.environment.put("ISOBAR_PROD_NIMBUS_SECRET", "pa55");
    }

    private CommandResult onProd(Object... args) {
        return user.isobar(
                Stream.concat(Stream.of(args), Stream.of("--cluster", "prod")).toArray());
    }

    private static void refused(CommandResult shell, int status, String... words) {
        assertThat(shell.err()).contains(words);
        assertThat(shell.status()).isEqualTo(status);
    }

    @Test
    @Tag("long")
    void aStoppedRunKeepsItsOpenWindowAndAFlushWritesAllThatBothRunsRead() throws IOException {
        draw(TO_FILES);
        refused(user.isobar("run", project, "--continue", "--for", "1s"), 1, "no earlier run");

        CommandResult first = user.isobar("run", project, "--for", "4s");
        assertThat(first.err()).contains("The open windows of day are kept", "--continue --flush");
        assertThat(column("days.jsonl", "records")).isEmpty();
        int readFirst = column("rows.jsonl", "n").size();
        refused(
                user.isobar("run", project, "--continue", "--set", "window=1h", "--for", "1s"),
                1,
                "The state of day cannot be carried",
                "--fresh day");

        CommandResult second = user.isobar("run", project, "--continue", "--flush", "--for", "3s");

        assertThat(second.status()).as(second.err()).isZero();
        List<Long> rows = column("rows.jsonl", "n");
        long read = rows.size();
        assertThat(rows)
                .hasSizeGreaterThan(readFirst)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, read).boxed().toList());
        assertThat(column("days.jsonl", "records")).containsExactly(read);
        assertThat(column("days.jsonl", "total")).containsExactly(read * (read - 1) / 2);
        refused(user.isobar("run", project, "--continue", "--for", "1s"), 1, "was flushed");
    }

    @Test
    void aProfileTakesAStoreButNoPasswordAndWithNoneASubmitIsRefused() throws IOException {
        draw(TO_LOG);
        user.isobar("cluster", "add", "prod", "--nimbus", "localhost");

        refused(onProd("submit", project), 1, "needs a state store on prod", "isobar cluster edit prod --state-url");
        refused(
                user.isobar("cluster", "edit", "prod", "--state-url", "redis://me:hunter2@cache"),
                1,
                "holds no password");
        refused(user.isobar("cluster", "edit", "prod", "--state-url", "mongodb://db"), 1, "must start with");
        user.isobar("cluster", "edit", "prod", "--state-url", "jdbc:postgresql://db/state", "--state-user", "ann");
        user.typing("hunter2").isobar("cluster", "login", "prod");
        user.isobar("cluster", "edit", "prod", "--worker-java", "21");

        assertThat(folder.resolve("home/clusters/prod.yaml"))
                .content()
                .contains("jdbc:postgresql://db/state", "ann")
                .doesNotContain("hunter2");
        assertThat(user.keychain).containsExactly(Map.entry("cluster/prod/state_store", "hunter2"));
    }

    @Test
    void anEditThatStateCannotFollowIsRefusedUntilItIsFreshAndCanBeRolledBackAndFlushed() throws Exception {
        draw(TO_FILES);
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.digest(storm, folder, "ops", "pa55")) {
            addProd(nimbus);
            CommandResult first = onProd("submit", project, "--json");
            assertThat(first.err()).contains("State is kept in");
            String firstId = first.json().get("id").asText();
            awaitAcks();
            refused(onProd("rollback", "days", "--yes"), 1, "no earlier build");

            refused(
                    onProd("submit", project, "--set", "window=1h", "--yes"),
                    1,
                    "The state of day cannot be carried",
                    "--fresh day",
                    "--reread");
            refused(onProd("submit", project, "--fresh", "week", "--yes"), 2, "\"week\" is not a card");
            assertThat(storm.cluster().find(firstId).status()).isEqualTo(TopologyStatus.ACTIVE);

            CommandResult fresh = onProd(
                    "submit",
                    "--set",
                    "window=1h",
                    "--yes",
                    "--wait",
                    "2s",
                    "--prove",
                    "1s",
                    "--json",
                    "--fresh",
                    "day",
                    project);
            assertThat(fresh.status()).as(fresh.err()).isZero();
            assertThat(fresh.err()).doesNotContain("isobar.resume", "isobar.manifest", "kryo");
            assertThat(fresh.json().get("freshCards")).hasToString("[\"day\"]");

            CommandResult back = onProd("rollback", "days", "--yes", "--wait", "2s", "--prove", "1s");
            assertThat(back.status()).as(back.err()).isZero();
            refused(onProd("rollback", "days", "--yes"), 1, "no earlier build");

            assertThat(onProd("kill", "days", "--yes", "--wait", "4s").err())
                    .contains("open windows", "isobar kill --flush");
            storm.cluster().awaitNameFree("days", Duration.ofMinutes(1));
            CommandResult flushed = onProd("kill", "days", "--flush", "--yes");
            assertThat(flushed.status()).as(flushed.err()).isZero();
            assertThat(storm.cluster().topologies()).isEmpty();
        }
        List<Long> rows = column("rows.jsonl", "n");
        assertThat(rows)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(0, rows.size()).boxed().toList());
        // Only the savepoint holds what the first build counted.
        long counted = column("days.jsonl", "records").get(0);
        assertThat(column("days.jsonl", "total")).containsExactly(counted * (counted - 1) / 2);
    }

    @Test
    @Tag("long")
    void aBuildThatDoesNotStartGivesWayToTheOneBeforeWithItsState() throws Exception {
        draw(TO_FILES);
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.digest(storm, folder, "ops", "pa55")) {
            addProd(nimbus);
            onProd("submit", project);
            awaitAcks();

            CommandResult broken = onProd(
                    "submit", project, "--set", "jvm=-XX:NoSuchOption", "--fresh", "--yes", "--wait", "2s", "--json");

            assertThat(broken.json().get("rolledBack").asBoolean())
                    .as(broken.err())
                    .isTrue();
            awaitAcks();
            CommandResult flushed = onProd("kill", "days", "--flush", "--yes", "--wait", "4s");
            assertThat(flushed.status()).as(flushed.err()).isZero();
        }
        long read = column("rows.jsonl", "n").size();
        assertThat(column("rows.jsonl", "n")).doesNotHaveDuplicates();
        assertThat(column("days.jsonl", "records")).containsExactly(read);
        assertThat(column("days.jsonl", "total")).containsExactly(read * (read - 1) / 2);
    }

    private void awaitAcks() throws Exception {
        Await.until(() -> assertThat(onProd("status", "days", "--json")
                        .component("in")
                        .get("acked")
                        .asLong())
                .isPositive());
    }
}
