package dev.isobar.model.check;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.connectors.SqlConnector;
import dev.isobar.model.connection.ConnectionOverrides;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Clippings;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.file.ConnectionsFile;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.LibraryReader;
import dev.isobar.model.file.SavedGroups;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ConnectedCardsTest {
    private static final String CONNECTIONS = """
        isobar: 1

        connections:
          # The shop's own.
          shop:
            type: sql
            properties:
              database: "jdbc:postgresql://${host}/shop"
              user: storm
              password: "${secret:db}"
          events:
            type: kafka
            properties:
              servers: "broker:9093"
              tls: true
              registry: "http://registry:8081"
              settings:
                - {name: client.id, value: shop}
                - {name: linger.ms, value: 5}
        """;

    private static final String DRAWING = """
        isobar: 1
        parameters: {host: db}
        components:
          in:
            type: kafka-source
            properties: {connection: events, topic: t, group: g, format: avro, fields: [{name: n, type: long}], settings: [{name: linger.ms, value: 9}]}
          out: {type: sql-sink, inputs: [{from: in}], properties: {connection: shop, table: t}}
        """;

    @TempDir
    Path folder;

    private Topology open(String connections, String drawing) throws IOException {
        Files.writeString(ConnectionsFile.in(folder), connections);
        return TopologyFile.read(Files.writeString(folder.resolve("t.topology.yaml"), drawing))
                .topology();
    }

    private CheckedTopology check(Topology topology) {
        return Checker.check(topology, Bindings.defaults(folder));
    }

    private CheckedComponent card(Topology topology, String id) {
        return check(topology).component(id).orElseThrow();
    }

    private static Topology overridden(Topology topology, Map<String, String> overrides) {
        return topology.withConnections(topology.connections().with(new ConnectionOverrides(overrides)));
    }

    @Test
    void aCardRunsAsIfTheSettingsWereItsOwn() throws IOException {
        Topology connected = open(CONNECTIONS, DRAWING);
        Topology detached =
                ConnectionEdits.detach("in").then(ConnectionEdits.detach("out")).apply(connected);

        assertThat(check(connected).problems()).isEmpty();
        assertThat(check(connected).secrets()).containsExactly("db");
        assertThat(card(connected, "out")
                        .type()
                        .remoteTarget(card(connected, "out").values()))
                .contains("jdbc:postgresql://db/shop");
        assertThat(check(connected).stateStore())
                .contains(new StoreSettings("jdbc:postgresql://db/shop", "storm", "${secret:db}", "out"));
        assertThat(TopologyFile.spell(connected)).doesNotContain("jdbc");
        assertThat(TopologyFile.spell(detached))
                .contains("http://registry:8081", "linger.ms, value: 9", "client.id")
                .doesNotContain("connection", "value: 5");
        for (String id : List.of("in", "out")) {
            assertThat(card(connected, id)
                            .values()
                            .with(Map.of(ConnectionType.CHOICE, new Value.Text("")))
                            .all())
                    .isEqualTo(card(detached, id).values().all());
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        '  shop:'     | '  shops:'    | There is no connection named shop. Did you mean shops?
        type: sql     | type: redis   | The connection shop is of the type redis, and this needs sql
        user:         | login:        | has the unknown key login
        user: storm   | user: []      | needs one value for user
        type: sql     | kind: sql     | connections.yaml:6: Unknown key "kind"
        ${secret:db}  | hunter2       | spells out a password in password
        ${host}       | ${server}     | In the connection shop: The parameter server has no value
        jdbc:postgres | http:postgres | In the connection shop: A database's URL starts with jdbc:
        """)
    void aBrokenConnectionIsAnErrorWhereTheCardChoosesIt(String right, String wrong, String message)
            throws IOException {
        List<Problem> problems =
                check(open(CONNECTIONS.replace(right, wrong), DRAWING)).problems();

        assertThat(problems)
                .filteredOn(problem -> problem.place().owner().equals(Optional.of("out")))
                .singleElement()
                .satisfies(problem -> {
                    assertThat(problem.isError()).isTrue();
                    assertThat(problem.place()).isEqualTo(new Place.AtProperty("out", "connection", 0));
                    assertThat(problem.message()).contains(message).doesNotContain("hunter2");
                });
    }

    @Test
    void aCardCannotSetWhatItsConnectionDoes() throws IOException {
        assertThat(check(open(CONNECTIONS, DRAWING.replace("table: t", "table: t, user: me")))
                        .problems())
                .extracting(Problem::place)
                .containsExactly(new Place.AtProperty("out", "user", 0));
    }

    @Test
    void aRenamedConnectionKeepsItsCardsItsOverridesAndItsComment() throws IOException {
        NamedConnection shop =
                open(CONNECTIONS, DRAWING).connections().find("shop").orElseThrow();

        ConnectionsFile.save(folder, Optional.of("shop"), shop.renamed("orders"));

        Topology other = overridden(
                ConnectionsFile.attach(TopologyFile.parse(folder, DRAWING).topology(), folder),
                Map.of("shop.user", "old", "shop.database", "jdbc:h2:mem:", "orders.user", "new"));
        assertThat(card(other, "out").values().text(SqlConnector.DATABASE)).isEqualTo("jdbc:h2:mem:");
        assertThat(card(other, "out").values().text(SqlConnector.USER)).isEqualTo("new");
        assertThat(ConnectionsFile.in(folder))
                .content()
                .contains("formerly: [shop]", "# The shop's own.", "{name: client.id, value: shop}");
        assertThatThrownBy(() -> ConnectionsFile.save(folder, Optional.empty(), shop))
                .hasMessageContaining("orders still answers to its former name shop");
    }

    @Test
    void aPasswordIsNeverSaved() {
        for (Map<String, Value> settings : List.<Map<String, Value>>of(
                Map.of("password", new Value.Text("1234")),
                Map.of("registry-password", new Value.Text("hunter2")),
                Map.of("database", new Value.Text("jdbc:postgresql://db/shop?password=hunter2")),
                Map.of("settings", new Value.Rows(List.of(Map.of("name", "ssl.key.password", "value", "hunter2")))))) {
            assertThatThrownBy(() -> ConnectionsFile.save(
                            folder, Optional.empty(), new NamedConnection("a", "sql", settings, List.of())))
                    .hasMessageContaining("spells out a password");
        }
        assertThat(ConnectionsFile.in(folder)).doesNotExist();
    }

    @Test
    void anOverrideWithANearlyRightNameIsPointedOut() throws IOException {
        assertThat(check(overridden(open(CONNECTIONS, DRAWING), Map.of("shpo.user", "me", "billing.user", "me")))
                        .problems())
                .extracting(Problem::sentence)
                .containsExactly(
                        "out: The cluster's profile overrides shpo, and not shop, which keeps the project's settings");
    }

    @Test
    void aDrawingsOwnConnectionThatHidesADifferentOneIsPointedOut() throws IOException {
        Topology fromAJar =
                ConnectionEdits.selfContained(overridden(open(CONNECTIONS, DRAWING), Map.of("shop.user", "prod")));

        assertThat(check(ConnectionsFile.attach(fromAJar, folder)).problems())
                .extracting(Problem::sentence)
                .singleElement()
                .asString()
                .startsWith("out: The drawing has its own connection shop");
    }

    @Test
    void aSubmitIsToldOnlyTheOverridesThatApply() throws IOException {
        Topology topology = overridden(open(CONNECTIONS, DRAWING), Map.of("shop.user", "prod", "shopping.user", "me"));

        assertThat(topology.connections().overrides().sentenceFor(ConnectionEdits.usedIn(topology)))
                .isEqualTo("The cluster's profile sets shop.user = prod.");
    }

    @Test
    void aPastedCardBringsItsConnectionOnlyToAProjectThatLacksIt() throws IOException {
        Topology here = open(CONNECTIONS, DRAWING);
        Topology clipping = TopologyFile.parse(
                        Path.of("clipboard"), TopologyFile.spell(Clippings.copy(here, Set.of("out"), Set.of())))
                .topology();

        Topology elsewhere = Clippings.paste(clipping, 0, 0).apply(Topology.empty("other"));

        assertThat(card(elsewhere, "out").values().text(SqlConnector.DATABASE)).isEqualTo("jdbc:postgresql://db/shop");
        assertThat(elsewhere.connections().own())
                .extracting(NamedConnection::name)
                .containsExactly("shop");
        assertThat(Clippings.paste(clipping, 0, 0).apply(here).connections()).isEqualTo(here.connections());
    }

    @Test
    void theStateStoreCanBeAConnection() throws IOException {
        Topology topology = overridden(
                open(CONNECTIONS, DRAWING + "config: {isobar.state.connection: shop}"), Map.of("shop.user", "prod"));

        assertThat(check(topology).problems()).isEmpty();
        assertThat(check(topology).config().values()).isEmpty();
        assertThat(check(topology).stateStore())
                .contains(new StoreSettings("jdbc:postgresql://db/shop", "prod", "${secret:db}"));
        assertThat(check(open(CONNECTIONS, DRAWING + "config: {isobar.state.connection: events}"))
                        .problems())
                .extracting(Problem::place)
                .containsExactly(new Place.AtConfig(Optional.empty(), "isobar.state.connection"));
    }

    @Test
    void aSavedGroupTakesAConnectionAsAParameterAndItsCopyBringsIt() throws IOException {
        Files.writeString(SavedGroups.fileOf(folder, "keep"), """
        isobar: 1
        parameters: {into: none}
        components:
          input: {type: group-input}
          table: {type: sql-sink, inputs: [{from: input}], properties: {connection: '${into}', table: t}}
        """);
        Topology here = open(
                CONNECTIONS, DRAWING + "  use: {saved-group: keep, inputs: [{from: in}], parameters: {into: shop}}");
        Topology clipping = TopologyFile.parse(
                        Path.of("clipboard"), TopologyFile.spell(Clippings.copy(here, Set.of("use"), Set.of())))
                .topology();

        assertThat(check(here).problems()).isEmpty();
        for (Topology topology : List.of(here, Clippings.paste(clipping, 0, 0).apply(Topology.empty("other")))) {
            assertThat(card(topology, "use.table").values().text(SqlConnector.DATABASE))
                    .isEqualTo("jdbc:postgresql://db/shop");
        }
    }

    @Test
    void aLibrarysSourceAndSinkShareAConnection() throws IOException {
        Path mqtt = Path.of("../libraries/mqtt/src/main/resources/META-INF/isobar/mqtt.yaml");
        Catalog catalog =
                Catalog.with(LibraryReader.read(mqtt, "mqtt", Files.readString(mqtt), name -> true), List.of());
        Topology untyped = open(CONNECTIONS + "  plant: {type: mqtt, properties: {url: 'mqtts://plant:8883'}}", """
        isobar: 1
        components:
          in: {type: mqtt.source, properties: {connection: plant, topic: a, client-id: c, format: text}}
          out: {type: mqtt.sink, inputs: [{from: in}], properties: {connection: plant, topic: b}}
        """);
        Topology topology = LibraryCards.typed(untyped, catalog);

        assertThat(check(topology).problems()).isEmpty();
        assertThat(card(topology, "out")
                        .type()
                        .remoteTarget(card(topology, "out").values()))
                .contains("mqtts://plant:8883");
        assertThat(ConnectionEdits.selfContained(untyped).connections().own())
                .extracting(NamedConnection::name)
                .containsExactly("plant");
    }
}
