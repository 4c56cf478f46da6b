package dev.isobar.compiler;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConnectorBuildTest {
    private static final String SOURCE = "in: {type: web-feed, properties: {url: 'off'}}\n";
    private static final String FIELDS = "fields: [{name: n, type: long}], read-from: [{field: n, from: a.b}]";

    private final Expressions expressions = new Expressions();

    @TempDir
    Path folder;

    private CheckedTopology check(String components) throws IOException {
        Files.writeString(folder.resolve("a.csv"), "id,n\n1,2\n");
        Path file = Files.writeString(
                folder.resolve("t.topology.yaml"), "isobar: 1\ncomponents:\n" + (SOURCE + components).indent(2));
        return new Verifier(expressions)
                .verify(TopologyFile.read(file).topology(), Bindings.defaults(folder), WorkerLocation.HERE);
    }

    private ZipFile jar(String components) throws Exception {
        CheckedTopology checked = check(components);
        assertThat(checked.problems()).isEmpty();
        Path out = Files.createDirectory(folder.resolve("out"));
        return new ZipFile(new TopologyCompiler(expressions, ProjectCode.ofThisUser(TopologyCompilerTest.STORM))
                .build(checked, WorkerLocation.HERE, out, stage -> {})
                .jar()
                .toFile());
    }

    private static String fed(String type, String properties) {
        return "%s: {type: %s, inputs: [{from: in}], properties: {%s}}\n"
                .formatted(type.replace('-', '_'), type, properties);
    }

    @Test
    void everyConnectorBuildsIntoAJarWithBothDriversAndTheCodecs() throws Exception {
        String kafka =
                "topic: t, tls: true, ca: a.csv, login: PLAIN, user: u, password: '${secret:p}', settings: [{name: client.id, value: x}]";
        try (ZipFile jar = jar("kafka: {type: kafka-source, properties: {group: g, %s, %s}}\n".formatted(kafka, FIELDS)
                + "stream: {type: redis-stream, properties: {stream: s, group: g, start: end, %s}}\n".formatted(FIELDS)
                + "json: {type: web-feed, properties: {url: 'off', format: json, keywords: 'a, b', %s}}\n"
                        .formatted(FIELDS)
                + fed("sql-lookup", "table: t, key: [{field: id, column: c}], " + FIELDS)
                + fed("redis-lookup", "key: 'k:{id}', " + FIELDS)
                + fed("file-lookup", "path: a.csv, key: [{field: id}], fields: [{name: n, type: long}]")
                + fed("sql-sink", "database: 'jdbc:postgresql://localhost/d', table: t, key: [id]")
                + fed("kafka-sink", "topic: t, key: id, text: text")
                + fed("redis-sink", "key: 'k:{id}', as: json, expiry: 30d")
                + "tail: {type: log-tail, properties: {path: absent.log, format: json, %s}}\n".formatted(FIELDS)
                + "calls: {type: drpc-request, properties: {function: f}}\n"
                + fed("drpc-reply", "request: id, result: text")
                + "posted: {type: http-source, properties: {token: '${secret:t}', format: csv, separator: tab, %s}}\n"
                        .formatted(FIELDS)
                + "wrapped: {type: redis-stream, properties: {stream: s, group: h, format: text}}\n"
                + "rows: {type: redis-sink, inputs: [{from: posted}], properties: {key: r, as: message-stream, format: csv}}\n"
                + "found: {type: redis-lookup, inputs: [{from: wrapped}], properties: {key: '{text}', format: json, %s}}\n"
                        .formatted(FIELDS)
                + fed("parse-json", "field: text, fields: [{name: items, type: 'list<record<price: decimal>>'}]")
                + fed("csv-sink", "path: out.csv")
                + fed("webhook", "url: '${secret:hook}'")
                + fed("live-page", "key: [id], latest: time, listen: localhost, port: 8080, host-names: 'a, b'"))) {
            assertThat(jar.getInputStream(jar.getEntry("META-INF/services/java.sql.Driver")))
                    .asString(UTF_8)
                    .contains("org.h2.Driver", "org.postgresql.Driver");
            assertThat(jar.stream().map(ZipEntry::getName))
                    .anyMatch(name -> name.matches("linux/.*/libzstd.*\\.so"))
                    .contains("dev/isobar/components/page/page.js")
                    .noneMatch(name -> name.matches("org/(apache/storm|slf4j)/.*"));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "login: OAUTHBEARER, token-url: 'https://h/token', user: u, password: '${secret:p}', scope: s",
                "settings: [{name: sasl.mechanism, value: OAUTHBEARER}]"
            })
    void aJarHoldsWhatKafkaNeedsForOAuth(String login) throws Exception {
        try (ZipFile jar = jar(fed("kafka-sink", "topic: t, " + login))) {
            assertThat(jar.getEntry("com/fasterxml/jackson/databind/ObjectMapper.class"))
                    .isNotNull();
            assertThat(jar.getEntry("org/jose4j/jwt/JwtClaims.class")).isNotNull();
        }
    }

    @Test
    void aJarHoldsOnlyTheDriverThatItsUrlNames() throws Exception {
        try (ZipFile jar = jar(fed("sql-sink", "database: 'jdbc:postgresql://localhost/d', table: t"))) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("org/postgresql/Driver.class")
                    .noneMatch(name -> name.matches("org/h2/.*|.*(kafka|redis).*"));
        }
    }

    @Test
    void anotherDriverComesFromTheProjectsLibraries() throws Exception {
        Path driver = folder.resolve("other-driver.jar");
        try (ZipOutputStream out = new ZipOutputStream(Files.newOutputStream(driver))) {
            out.putNextEntry(new ZipEntry("META-INF/services/java.sql.Driver"));
            out.write("other.Driver".getBytes(UTF_8));
        }
        new LibraryResolver().addJar(folder, driver);
        try (ZipFile jar = jar(fed("sql-sink", "database: 'jdbc:other:x', table: t"))) {
            assertThat(jar.getInputStream(jar.getEntry("META-INF/services/java.sql.Driver")))
                    .hasContent("other.Driver");
        }
    }

    @ParameterizedTest
    @CsvSource({"other.mv.db, true", "./results, false", "jdbc:h2:./results, false"})
    void aLookupOpensItsDatabaseOnlyToReadUnlessASinkMayWriteThere(String written, boolean readOnly) throws Exception {
        try (ZipFile jar = jar(fed("sql-sink", "table: t, database: '" + written + "'")
                + fed("sql-lookup", "table: t, key: [{field: id}], " + FIELDS))) {
            ZipEntry topology = jar.stream()
                    .filter(entry -> entry.getName().endsWith("TTopology.class"))
                    .findFirst()
                    .orElseThrow();

            assertThat(new String(jar.getInputStream(topology).readAllBytes(), UTF_8).contains("readOnly"))
                    .isEqualTo(readOnly);
        }
    }

    @Test
    void onlyOneWorkerMayOpenAnEmbeddedDatabase() throws IOException {
        Topology drawing = check(
                        fed("sql-sink", "table: t") + fed("sql-lookup", "table: t, key: [{field: id}], " + FIELDS))
                .topology();
        Topology spread = drawing.withSettings(Settings.DEFAULT.with(Settings.Setting.WORKERS, 2));
        assertThat(new Verifier(expressions)
                        .verify(spread, Bindings.defaults(folder), WorkerLocation.HERE)
                        .problems())
                .singleElement()
                .extracting(Problem::sentence)
                .asString()
                .contains("Only one worker");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            sql-sink   | table: t, database: 'jdbc:postgresql://h/d?password=x'           | spells out a password
            sql-sink   | table: t, database: 'postgresql://h/d'                           | starts with jdbc:
            sql-sink   | table: t, database: 'a;INIT=x'                                   | semicolon
            sql-sink   | table: t, key: [language]                                        | a key cannot be null
            redis-sink | key: 'k:{nope}'                                                  | There is no field nope
            kafka-sink | topic: t, password: '${secret:p}'                                | Choose the login
            kafka-sink | topic: t, settings: [{name: client.id, value: '${secret:p}'}]    | Kafka logs its value
            kafka-sink | topic: t, settings: [{name: ssl.key.password, value: x}]         | spells out a password
            kafka-sink | topic: t, login: OAUTHBEARER, user: u, password: '${secret:p}'   | needs a token URL
            live-page  | value: text                                                      | not a number
            sql-lookup | table: t, key: [{field: id}]                                     | is not set
            """)
    void aMistakeIsAProblemWhileDrawing(String type, String properties, String message) throws IOException {
        assertThat(check(fed(type, properties)).problems())
                .singleElement()
                .extracting(Problem::sentence)
                .asString()
                .contains(message);
    }
}
