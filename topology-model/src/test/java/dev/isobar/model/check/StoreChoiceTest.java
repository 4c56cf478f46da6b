package dev.isobar.model.check;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.file.TopologyFile;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StoreChoiceTest {
    private static final String FIELDS = "fields: [{name: k, type: string}]";
    private static final String FILE = "in: {type: file-source, properties: {path: in.csv, " + FIELDS + "}}";
    private static final String TOPIC = "in: {type: kafka-source, properties: {topic: t, group: g, " + FIELDS + "}}";
    private static final String COUNT = bolt("count", "count", "key: [k]");
    private static final String LOG = bolt("log", "log-sink", "");
    private static final String LINES = bolt("lines", "file-sink", "path: out/x.jsonl");
    private static final String REDIS =
            bolt("cache", "redis-sink", "url: 'redis://cache', password: '${secret:r}', key: 'k:{k}'");
    private static final String POSTGRES = bolt(
            "shop", "sql-sink", "database: 'jdbc:postgresql://db/shop', user: u, password: '${secret:p}', table: t");
    private static final String H2 = bolt("embedded", "sql-sink", "table: t");

    @TempDir
    Path folder;

    private static String bolt(String id, String type, String properties) {
        return "%s: {type: %s, inputs: [{from: in}], properties: {%s}}".formatted(id, type, properties);
    }

    private CheckedTopology check(String config, String... cards) throws Exception {
        String text = "isobar: 1\nconfig: {" + config + "}\ncomponents:\n  " + String.join("\n  ", cards);
        return Checker.check(
                TopologyFile.parse(folder.resolve("t.topology.yaml"), text).topology(), Bindings.defaults(folder));
    }

    private Optional<String> lender(String... cards) throws Exception {
        return check("", cards).stateStore().map(StoreSettings::lender);
    }

    @Test
    void onlyStateOrAnExactSinkWithAckersNeedsAStore() throws Exception {
        String noAckers = "topology.acker.executors: 0";

        assertThat(check("", FILE, LOG).hasCheckpoints()).isFalse();
        assertThat(check("", FILE, LINES).hasCheckpoints()).isTrue();
        assertThat(check(noAckers, FILE, LINES).hasCheckpoints()).isFalse();
        assertThat(check(noAckers, FILE, COUNT).lacksStore()).isTrue();
        assertThat(check("isobar.state.url: 'redis://x'", FILE, LOG).stateStore())
                .isEmpty();
    }

    @Test
    void aNamedStoreComesFirstAndItsSecretTravels() throws Exception {
        CheckedTopology checked =
                check("isobar.state.url: 'redis://x', isobar.state.password: '${secret:s}'", FILE, POSTGRES);

        assertThat(checked.stateStore()).contains(new StoreSettings("redis://x", "", "${secret:s}"));
        assertThat(checked.secretsOnACluster()).containsExactly("p", "s");
    }

    @Test
    void postgresIsBorrowedBeforeRedisAndRedisBeforeAFolder() throws Exception {
        StoreSettings store =
                check("", FILE, LINES, REDIS, H2, POSTGRES).stateStore().orElseThrow();

        assertThat(store).isEqualTo(new StoreSettings("jdbc:postgresql://db/shop", "u", "${secret:p}", "shop"));
        assertThat(store.libraries()).containsExactly(MavenArtifact.of("org.postgresql:postgresql"));
        assertThat(store.sentence())
                .isEqualTo(
                        "State is kept in jdbc:postgresql://db/shop, the database of shop, since no store is named.");
        assertThat(check("", FILE, LINES, H2, REDIS).stateStore())
                .contains(new StoreSettings("redis://cache", "", "${secret:r}", "cache"));
    }

    @Test
    void aFolderIsBorrowedOnlyWhereLosingItsMachineGivesNoWrongTotal() throws Exception {
        assertThat(check("", FILE, COUNT, LINES, LOG).stateStore().flatMap(StoreSettings::folder))
                .contains(folder.resolve("out/.x.jsonl.isobar-state").toString());
        assertThat(lender(TOPIC, LINES)).contains("lines");
        assertThat(lender(TOPIC, COUNT, LINES)).isEmpty();
        assertThat(lender(FILE, LINES, H2)).isEmpty();
        assertThat(lender(FILE, COUNT, LOG)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "file:/mnt/state, /mnt/state",
        "file:///mnt/state, /mnt/state",
        "file:D:\\state, D:\\state",
        "file:state,",
        "file://host/state,",
        "file:/${secret:x},"
    })
    void aFolderIsAStoreIfItsWholePathIsSpelledOut(String url, String path) throws Exception {
        CheckedTopology checked = check("isobar.state.url: '" + url + "'", FILE, LINES);

        assertThat(checked.stateStore().flatMap(StoreSettings::folder).filter(unused -> checked.canRun()))
                .isEqualTo(Optional.ofNullable(path));
    }
}
