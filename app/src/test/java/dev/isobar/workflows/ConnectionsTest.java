package dev.isobar.workflows;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Field;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.WebServer;
import dev.isobar.model.catalog.connectors.FieldSelection;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.schema.Schema;
import dev.isobar.workflows.build.Connections;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectionsTest {
    private final Connections connections = new Connections(
            new DrawingBuilder().code(), new ProjectSecrets(new MemoryKeychain(), name -> Given.PASSWORD));

    @TempDir
    Path project;

    private CheckedTopology card(String type, String properties) throws IOException {
        Path file = Files.writeString(
                project.resolve("t.topology.yaml"),
                "isobar: 1\ncomponents:\n  it: {type: %s, properties: {%s}}".formatted(type, properties));
        return new DrawingBuilder()
                .verify(TopologyFile.read(file).topology(), Bindings.defaults(project), WorkerLocation.HERE);
    }

    @Test
    void aCardWithOnlyItsConnectionIsTestedAndGetsItsFields() throws Exception {
        try (Postgres postgres = new Postgres()) {
            postgres.query("create table ads (\"ad id\" bigint not null, seen timestamptz)");
            CheckedTopology lookup = card(
                    "sql-lookup",
                    "database: '%s', user: isobar, password: '${secret:db}', table: ads".formatted(postgres.url()));
            assertThat(connections.test(lookup, "it")).endsWith("The table ads has ad id, seen.");
            assertThat(connections.proposeFields(lookup, "it")).hasToString("ad_id: long, seen: timestamp?");
        }
    }

    @Test
    @Tag("long")
    void columnsThatADatabaseKeepsInCapitalsAreProposedInLowerCase() throws Exception {
        Files.copy(Path.of("../samples/shop/products.mv.db"), project.resolve("products.mv.db"));

        assertThat(connections.proposeFields(card("sql-lookup", "database: products.mv.db, table: products"), "it"))
                .hasToString("sku: string, product: string, cost: decimal");
    }

    @Test
    void aFailureSaysWhyAndShowsNoSecret() throws Exception {
        CheckedTopology sink = card("sql-sink", "database: 'jdbc:h2:mem:x;MODE=${secret:db}', table: t");
        assertThatThrownBy(() -> connections.test(sink, "it"))
                .hasMessageStartingWith("Cannot connect to jdbc:h2:mem:x")
                .hasMessageNotContaining("pl4nted");
        assertThatThrownBy(() -> connections.test(card("kafka-source", ""), "it"))
                .hasMessage("Mend \"Topic\" first");
    }

    @Test
    void checkingContactsNothingAndOnlyAProposalDoes() throws Exception {
        AtomicInteger requests = new AtomicInteger();
        try (WebServer server = new WebServer(exchange -> {
            requests.incrementAndGet();
            WebServer.stream(exchange, "data: {\"user\": {\"name\": \"a\"}}\n\n");
            exchange.close();
        })) {
            CheckedTopology feed = card("web-feed", "url: '%s', format: json".formatted(server.url()));
            assertThat(requests).hasValue(0);
            assertThat(connections.proposeFields(feed, "it")).hasToString("user: record<name: string>");
        }
    }

    @Test
    void aFileLookupGetsItsFieldsFromItsFile() throws Exception {
        Files.writeString(project.resolve("a.csv"), "code,runways\nSFO,4\n");
        assertThat(connections.propose(card("file-lookup", "path: a.csv"), "it", FieldSelection.FIELDS))
                .containsEntry(
                        FieldSelection.FIELDS,
                        new Value.Fields(Schema.of(Field.of("code", "string"), Field.of("runways", "long"))));
    }
}
