package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.testing.Await;
import dev.isobar.components.testing.WebServer;
import dev.isobar.workflows.home.Home;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectorCommandsTest {
    @TempDir
    Path folder;

    private CommandResult.User user() {
        return new CommandResult.User(new Home(folder.resolve("home")));
    }

    @Test
    void theDrpcSampleAnswersCallsFromAnotherCommand() throws Exception {
        assertThat(user().isobar("drpc", "airport", "sfo").err())
                .contains("No sandbox is running a topology with a DRPC request");
        Thread run = new Thread(() -> user().isobar("run", "../samples/airport-drpc"));
        run.start();
        try {
            Await.until(
                    () -> assertThat(user().isobar("drpc", "airport", "sfo").out())
                            .isEqualToIgnoringNewLines(
                                    "{\"args\":\"sfo\",\"iata\":\"SFO\",\"name\":\"San Francisco International\",\"city\":\"San Francisco\",\"state\":\"CA\"}"));
            assertThat(user().isobar("drpc", "airport", "ö").json().get("name").isNull())
                    .isTrue();
            CommandResult unserved = user().isobar("drpc", "harbour", "--timeout", "1s");
            assertThat(unserved.status()).isEqualTo(1);
            assertThat(unserved.err()).contains("a running topology serves harbour");
        } finally {
            run.interrupt();
            run.join();
        }
    }

    /** A URL that is a secret could lead anywhere, so it is asked about. Its value here is this test's own server. */
    @Test
    void aRunAsksOnceBeforeItWritesElsewhereAndPrintsItsPagesLink() throws Exception {
        Files.writeString(folder.resolve("in.csv"), "n\n1\n");
        Path file = Files.writeString(folder.resolve("hook.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  hook: {type: webhook, inputs: [{from: in}], properties: {url: '${secret:hook}'}}
                  page: {type: live-page, inputs: [{from: in}]}
                """);
        AtomicInteger posts = new AtomicInteger();
        try (WebServer server = new WebServer(exchange -> {
            posts.incrementAndGet();
            WebServer.answer(exchange, 204);
        })) {
            CommandResult.User user = user();
            user.environment.put("ISOBAR_SECRET_HOOK", server.url());
            CommandResult refused = user.isobar("run", file, "--until-done");
            assertThat(refused.status()).isEqualTo(1);
            assertThat(refused.err()).contains("would write outside this machine", "${secret:hook}", "--yes");
            assertThat(posts).hasValue(0);

            CommandResult allowed = user.isobar("run", file, "--until-done", "--yes");
            assertThat(allowed.status()).as(allowed.err()).isZero();
            assertThat(allowed.err())
                    .containsPattern("The live page of page is at http://127.0.0.1:\\d+/#\\p{XDigit}{32}\\R");
            assertThat(posts).hasValue(1);
        }
        assertThat(user().isobar("run", file).err())
                .contains("The secret hook has no value")
                .doesNotContain("would write");
    }
}
