package dev.isobar.app.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Field;
import dev.isobar.api.PageKey;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.WebServer;
import dev.isobar.model.catalog.connectors.FieldSelection;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.File;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import javafx.scene.control.ComboBox;
import javafx.scene.input.Clipboard;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;

class ConnectorsTest extends WindowTest {
    @Test
    void aRunOffersItsLivePageUntilItStopsAndGivesNoSecretAway() throws Exception {
        Files.writeString(folder.resolve("wall.topology.yaml"), """
                isobar: 1
                config: {shop.db: {password: hunter2, size: 4}}
                components:
                  feed: {type: web-feed, properties: {url: 'off'}}
                  wall: {type: live-page, inputs: [{from: feed}]}
                """);
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("feed", "wall");
        user.press("Run");
        user.sees(".page-links", "Open wall at 127.0.0.1:");

        user.click(user.find(".page-links .button", "Copy Link"));
        URI link = URI.create(User.ask(() -> Clipboard.getSystemClipboard().getString()));
        assertThat(statusOfEvents(link, link.getFragment())).isEqualTo(200);
        assertThat(statusOfEvents(link, "")).isEqualTo(403);
        assertNoOtherUserCanFind(
                link.getFragment(),
                new ProjectSecrets(keychain, name -> null).value(ProjectSecrets.SANDBOX, PageKey.SECRET));

        user.click(user.find(".bottom-tabs .tab", "Statistics"));
        user.click(user.find(".segment", "Config"));
        user.type("Search the table", "shop.db");
        user.sees(".table-cell", "\"password\":\"***\"", "\"size\":4");
        user.press("Stop");
        user.seesNo(".page-links .button");
    }

    private static int statusOfEvents(URI page, String token) throws IOException {
        HttpURLConnection connection =
                (HttpURLConnection) page.resolve("/events").toURL().openConnection();
        connection.setRequestProperty("Page-Token", token);
        try {
            return connection.getResponseCode();
        } finally {
            connection.disconnect();
        }
    }

    /** Only ZooKeeper, which keeps Storm's credentials, may hold either. */
    private void assertNoOtherUserCanFind(String token, String key) throws IOException {
        assertThat(ProcessHandle.current().descendants().flatMap(child -> child.info().commandLine().stream()))
                .isNotEmpty()
                .noneMatch(command -> command.contains(token) || command.contains(key));
        Path home = workflows.home().folder();
        for (File file : FileUtils.listFiles(home.toFile(), null, true)) {
            String content = file.getName().endsWith(".jar") ? "" : contentOrNothing(file.toPath());
            assertThat(content.contains(token)).as("%s has the token", file).isFalse();
            if (content.contains(key)) {
                assertThat(file.toPath().toString()).contains("zookeeper");
                assertThat(Stream.iterate(file.toPath(), path -> !path.equals(home), Path::getParent))
                        .as("%s is private", file)
                        .anySatisfy(
                                path -> assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                                        .endsWith("------"));
            }
        }
    }

    private static String contentOrNothing(Path file) throws IOException {
        try {
            return Files.readString(file, StandardCharsets.ISO_8859_1);
        } catch (NoSuchFileException replacedMeanwhile) {
            return "";
        }
    }

    @Test
    void aRunOffersTheMissingDriverAndThenTheMissingColumn() throws Exception {
        String url = "jdbc:sqlite:" + folder.resolve("shop.db");
        Postgres.query(url, "", "", "create table orders (id bigint)");
        Files.writeString(folder.resolve("in.csv"), "id,total\n1,2.50\n");
        Files.writeString(folder.resolve("shop.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: id, type: long}, {name: total, type: decimal}]}}
                  save: {type: sql-sink, inputs: [{from: in}], properties: {database: '%s', table: orders}}
                """.formatted(url));
        user = new User(workflows, folder, Optional.of(folder));
        user.seesCards("in", "save");
        user.press("Run");
        user.sees(".dialog-pane", "Add the database's driver to the project?", "org.xerial:sqlite-jdbc");
        user.press("Add and Continue");
        user.sees(".dialog-pane", "Add the missing columns to the table?", "The table orders has no column for total");
        String columns = "select name from pragma_table_info('orders')";
        assertThat(Postgres.query(url, "", "", columns)).containsExactly("id");
        user.press("Alter Table and Continue");
        user.seesNo(".dialog-pane");
        assertThat(Postgres.query(url, "", "", columns)).containsExactly("id", "total");
    }

    @Test
    void aConnectionIsTestedAndGivesFieldsOnlyWhenTheUserAsks() throws Exception {
        AtomicInteger requests = new AtomicInteger();
        try (WebServer server = new WebServer(exchange -> {
            requests.incrementAndGet();
            if (exchange.getRequestURI().getPath().equals("/gone")) {
                WebServer.answer(exchange, 404);
            } else {
                WebServer.stream(exchange, "data: {\"user\": {\"name\": \"a\"}}\n\n");
                exchange.close();
            }
        })) {
            Path file = Files.writeString(folder.resolve("feed.topology.yaml"), """
                    isobar: 1
                    components:
                      feed: {type: web-feed, properties: {url: '%sgone', format: json}}
                    """.formatted(server.url()));
            user = new User(workflows, folder, Optional.of(folder));
            user.select("feed");
            assertThat(requests).hasValue(0);

            user.press("Test Connection");
            user.sees(".inspector", "HTTP status 404");
            user.type("URL", server.url());
            user.press("Test Connection");
            user.sees(".inspector", "Connected to 127.0.0.1");

            user.press("Propose from Service");
            user.eventually(() -> assertThat(user.texts(".inspector")).noneMatch(text -> text.contains("is not set")));
            assertThat(save(file).component("feed").orElseThrow().value(FieldSelection.FIELDS))
                    .isEqualTo(new Value.Fields(Schema.of(Field.of("user", "record<name: string>"))));

            user.press("Reading details");
            assertThat(user.texts(".inspector")).contains("Read from").doesNotContain("Separator");
            ComboBox<?> format = (ComboBox<?>) user.find("#property-format .combo-box");
            user.robot.interact(
                    () -> format.getSelectionModel().select(format.getItems().indexOf("csv")));
            user.sees(".inspector", "Separator");
            assertThat(user.texts(".inspector")).contains("Fields").doesNotContain("Read from");
        }
    }
}
