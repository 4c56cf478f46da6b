package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Redis;
import dev.isobar.sandbox.Sandbox;
import dev.isobar.sandbox.live.FrontDoor;
import dev.isobar.sandbox.testing.Await;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The Redis sink is in a saved group, and has a named connection. */
class ResultsCommandTest {
    @TempDir
    Path folder;

    @AutoClose
    private Redis redis;

    private Path project;
    private CommandResult.User user;

    @BeforeEach
    void draw() throws Exception {
        redis = new Redis();
        project = Files.createDirectory(folder.resolve("shop"));
        user = new CommandResult.User(new Home(folder.resolve("home")));
        user.environment.put("ISOBAR_SECRET_PASSWORD", Given.PASSWORD);
        Files.writeString(project.resolve("connections.yaml"), """
                isobar: 1
                connections:
                  cache: {type: redis, properties: {url: "%s", password: "${secret:password}"}}
                """.formatted(redis.url()));
        Files.writeString(project.resolve("keep.group.yaml"), """
                isobar: 1
                parameters: {prefix: n}
                components:
                  input: {type: group-input}
                  keys: {type: redis-sink, inputs: [{from: input}], properties: {connection: cache, key: "${prefix}:{n}"}}
                """);
        drawWith("n");
    }

    private void drawWith(String prefix) throws IOException {
        Files.writeString(project.resolve("shop.topology.yaml"), """
                isobar: 1
                components:
                  numbers: {type: generator, properties: {records: 1, fields: [{name: n, values: 7..7}]}}
                  kept: {saved-group: keep, inputs: [{from: numbers}], parameters: {prefix: %s}}
                  file: {type: file-sink, inputs: [{from: numbers}], properties: {path: out.jsonl}}
                  log: {type: log-sink, inputs: [{from: numbers}]}
                """.formatted(prefix));
    }

    @Test
    void itPrintsATableOrJsonAndSaysWhatItCannotRead() throws IOException {
        redis.client().hset("n:7", Map.of("n", "7"));
        Files.writeString(project.resolve("out.jsonl"), "{\"n\":1}\nnot JSON\n{\"n\":12345678901234567.10}\n{\"n\":");

        CommandResult keys = user.isobar("results", project, "kept.keys");
        CommandResult file = user.isobar("results", project, "file", "--rows=2", "--json");

        assertThat(keys.out().lines()).as(keys.err()).containsExactly("(key)  n", "n:7    7");
        assertThat(file.out().lines())
                .containsExactly("{\"(unreadable)\": \"not JSON\"}", "{\"n\": 12345678901234567.10}");
        assertThat(file.err()).contains("out.jsonl: The last 2 of 3 rows.");
        assertThat(user.isobar("results", project, "log"))
                .isEqualTo(new CommandResult(
                        1, "", "log writes each tuple to its worker's log." + System.lineSeparator()));
        assertThat(user.isobar("results", project, "numbers").err())
                .contains("shop has no sink named numbers", "kept.keys");
        assertThat(user.isobar("results", project, "file", "--rows=0").err()).contains("1 to 100,000 rows");
    }

    @Test
    @Tag("long")
    void onAClusterItUsesTheRunsSettingsAndAsksWhereTheyAreNotTheDrawings() throws Exception {
        try (Sandbox storm = Sandbox.start(folder.resolve("storm"));
                FrontDoor nimbus = FrontDoor.plain(storm)) {
            user.isobar(
                    "cluster",
                    "add",
                    "prod",
                    "--nimbus",
                    nimbus.address(),
                    "--connection",
                    "cache.url=" + redis.url() + "/3");
            CommandResult submit = user.isobar("submit", project, "--cluster=prod");
            assertThat(submit.status()).as(submit.err()).isZero();
            redis.client().select(3);
            Await.until("the key", () -> redis.client().exists("n:7"), written -> written);

            CommandResult own = user.isobar("results", project, "kept.keys", "--cluster=prod", "--json");
            CommandResult file = user.isobar("results", project, "file", "--cluster=prod");
            drawWith("other");
            CommandResult unasked = user.isobar("results", project, "kept.keys", "--cluster=prod", "--json");
            CommandResult agreed = user.typing("y").isobar("results", project, "kept.keys", "--cluster=prod", "--json");

            assertThat(own.out().lines()).as(own.err()).containsExactly("{\"(key)\": \"n:7\", \"n\": \"7\"}");
            assertThat(file.err()).contains("The file is on 127.0.0.1, at out.jsonl", project.toString());
            assertThat(unasked.out()).isEmpty();
            assertThat(unasked.err()).contains("Connect to n:{n} in " + redis.url() + "/3, with your secret password?");
            assertThat(agreed.out()).isEqualTo(own.out());
        }
    }
}
