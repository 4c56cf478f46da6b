package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Secrets;
import dev.isobar.compiler.ShippedDrawing;
import dev.isobar.compiler.connection.ConnectionJob;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.library.JarDeclarations;
import dev.isobar.components.testing.Await;
import dev.isobar.model.Topology;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.mqtt.Mosquitto;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import java.util.spi.ToolProvider;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Libraries that bring component types of their own. */
class LibraryCommandsTest {
    private static final String ACME = """
            api: 1
            name: Acme
            components:
              tag:
                kind: step
                class: acme.Filter
                name: '*/ Tag "'
                summary: Adds a text
                properties:
                  text: {type: text, label: Text, default: '"); System.exit(1); // \\u0022'}
                  more: {type: table, label: More, columns: {times: {type: whole-number, label: Times}}}
                output: [input, {name: tag, type: string}]
              stock:
                kind: lookup
                class: acme.Stock
                name: Stock
                summary: Adds the stock
                output: [input, {name: stock, type: long}]
              total:
                kind: keyed-step
                class: acme.Total
                name: Total
                summary: Adds up
                event-time: true
                properties:
                  of: {type: input-field, label: Of}
                output: [input, {name: total, type: long}]
              archive: {kind: sink, class: acme.Archive, name: Archive, summary: Stores rows}
            """;

    private static final Map<String, String> CLASSES = Map.of(
            "Filter", """
                implements Step {
                    public void apply(Row row, Output out) {
                        int times = (int) card.rows("more").get(0).whole("times");
                        out.emit(plus(row, card.text("text").repeat(times)));
                    }
                """,
            "Stock", """
                implements Lookup {
                    long found;
                    public void connect() {}
                    public void fetch(Row row) { found = row.get("n", Long.class) * 10; }
                    public void apply(Row row, Output out) { out.emit(plus(row, found)); }
                """,
            "Total", """
                implements KeyedStep {
                    public List<String> key() { return card.names("key"); }
                    public void apply(Row row, Context key) {
                        Long before = key.get("total", Long.class);
                        key.put("total", (before == null ? 0 : before) + row.get(card.text("of"), Long.class));
                        key.emit(plus(row, key.get("total", Long.class)));
                    }
                """,
            "Archive", """
                implements Sink {
                    public Writer open(Task task) { return rows -> List.of(); }
                """);

    @TempDir
    Path folder;

    private Path project;
    private CommandResult.User user;

    @BeforeEach
    void prepare() throws IOException {
        project = Files.createDirectory(folder.resolve("shop"));
        user = new CommandResult.User(new Home(folder.resolve("home")));
    }

    private CommandResult succeeds(Object... args) {
        CommandResult result = user.isobar(args);
        assertThat(result.status()).as(result.out() + result.err()).isZero();
        return result;
    }

    private Path write(String file, String text) throws IOException {
        Files.createDirectories(project.resolve(file).getParent());
        return Files.writeString(project.resolve(file), text);
    }

    /** Loading any of its classes makes the folder {@code ran}. */
    private Path jar(String name, String declarations, Map<String, String> classes) throws IOException {
        Path content = Files.createTempDirectory(folder, "jar");
        for (Map.Entry<String, String> type : classes.entrySet()) {
            String source = """
                    package acme;
                    import dev.isobar.api.*;
                    import java.util.*;
                    public class %1$s %2$s
                        static { new java.io.File(%3$s).mkdir(); }
                        final Configuration card;
                        public %1$s(Configuration card) { this.card = card; }
                        public List<String> fields() { return card.output().stream().map(Field::name).toList(); }
                        List<Object> plus(Row row, Object value) {
                            List<Object> values = row.select(card.input().stream().map(Field::name).toList());
                            values.add(value);
                            return values;
                        }
                    }""".formatted(
                            type.getKey(),
                            type.getValue(),
                            JavaText.literal(folder.resolve("ran").toString()));
            Javac.compile("acme." + type.getKey(), source, List.of(TopologyJar.api()), content);
        }
        Files.writeString(
                Files.createDirectories(content.resolve("META-INF/isobar")).resolve("acme.yaml"), declarations);
        Path jar = folder.resolve(name);
        ToolProvider.findFirst("jar")
                .orElseThrow()
                .run(System.out, System.err, "cf", jar.toString(), "-C", content.toString(), ".");
        return jar;
    }

    @Test
    void aLibrarysStepsAreCheckedWithoutRunningThemAndPassASavedTest() throws IOException {
        write("in.csv", "sku,n,at\na,1,2024-01-01T00:00:00Z\n");
        write("shop.topology.yaml", """
                isobar: 1
                components:
                  in:
                    type: file-source
                    properties:
                      path: in.csv
                      fields: [{name: sku, type: string}, {name: n, type: long}, {name: at, type: timestamp}]
                  tag: {type: acme.tag, inputs: [{from: in}], properties: {more: [{times: 2}]}}
                  stock: {type: acme.stock, inputs: [{from: tag}]}
                  total: {type: acme.total, inputs: [{from: stock}], properties: {key: [sku], time: at, of: stock}}
                  out: {type: acme.archive, inputs: [{from: total}]}
                """);
        String tag = "\\\"); System.exit(1); // \\\\u0022".repeat(2);
        write("tests/shop/totals.json", """
                {"isobar": 1,
                 "inputs": {"in": [{"sku": "a", "n": 2, "at": "2024-01-01T00:00:01Z"},
                                   {"sku": "a", "n": 1, "at": "2024-01-01T00:00:00Z"}]},
                 "outputs": [{"component": "out", "tuples": [{"tag": "%1$s", "total": 10}, {"tag": "%1$s", "total": 30}]}]}
                """.formatted(tag));
        assertThat(user.isobar("check", project).out())
                .contains("shop.topology.yaml:8: tag: The type acme.tag is missing");

        assertThat(succeeds("library", jar("acme.jar", ACME, CLASSES), project).out())
                .contains("acme.stock  Adds the stock");
        succeeds("check", project);
        CommandResult unasked = user.isobar("run", project, "--until-done");
        assertThat(unasked.status()).isEqualTo(1);
        assertThat(unasked.err()).contains("would write outside this machine", "wherever acme.archive writes");
        assertThat(folder.resolve("ran")).doesNotExist();

        assertThat(succeeds("test", project).out()).contains("1 passed");
        assertThat(folder.resolve("ran")).exists();
    }

    @Test
    void aLibraryThatCannotBeUsedIsNamedWithTheCause() throws IOException {
        write("shop.topology.yaml", "isobar: 1\ncomponents: {in: {type: acme.orders}}");
        Path newer = jar("newer.jar", "# Acme\napi: 99\nwidgets: []", Map.of());
        String reason = "newer.jar!/META-INF/isobar/acme.yaml:2: It needs version 99 of Isobar's API";

        assertThat(user.isobar("library", newer, project).err()).contains(reason);
        assertThat(user.isobar("check", project).out()).contains("in: The type acme.orders is missing. " + reason);
        assertThat(JarDeclarations.in(List.of(jar("large.jar", "#".repeat(300_000), Map.of()), newer))
                        .refusals())
                .map(Catalog.Refusal::message)
                .containsExactly(
                        "large.jar!/META-INF/isobar/acme.yaml:1: The file can have at most 256 KB",
                        "newer.jar!/META-INF/isobar/acme.yaml:1: large.jar has a file of this name too, and is used. Remove one of the jars");
    }

    /** The messages are retained, so it does not matter whether the source subscribes before the sink publishes. */
    @Test
    void theShippedMqttLibraryIsAddedCheckedRunAndExported() throws Exception {
        List<Integer> ids = IntStream.rangeClosed(1, 50).boxed().toList();
        write("in.csv", ids.stream().map(id -> id + "," + id + ".10\n").collect(joining("", "id,price\n", "")));
        try (Mosquitto broker = new Mosquitto(folder.resolve("broker"))) {
            Path drawing = write("shop.topology.yaml", """
                    isobar: 1
                    parameters: {broker: "%s"}
                    components:
                      in:
                        type: file-source
                        properties: {path: in.csv, fields: [{name: id, type: long}, {name: price, type: decimal}]}
                      publish:
                        type: mqtt.sink
                        inputs: [{from: in}]
                        properties:
                          {url: "${broker}", user: ada, password: "${secret:mqtt}", topic: orders, subtopic: id,
                           retain: true, format: csv}
                      orders:
                        type: mqtt.source
                        properties:
                          {url: "${broker}", user: ada, password: "${secret:mqtt}", topic: orders/+, client-id: shop,
                           topic-field: topic, format: csv, fields: [{name: id, type: long}, {name: price, type: decimal}]}
                      out: {type: file-sink, inputs: [{from: orders}], properties: {path: out.jsonl}}
                    """.formatted(broker.url()));
            user.environment.put("ISOBAR_SECRET_MQTT", Mosquitto.PASSWORD);
            assertThat(succeeds("library").out().lines()).containsExactly("mqtt");
            succeeds("library", "mqtt", project);
            succeeds("check", project);
            Path lossy =
                    write("lossy.topology.yaml", Files.readString(drawing) + "config: {topology.acker.executors: 0}");
            assertThat(user.isobar("check", lossy).out()).contains("orders: It answers once a record is acked");
            Files.delete(lossy);

            DrawingBuilder builder = new DrawingBuilder();
            CheckedTopology checked = builder.verify(
                    TopologyFile.read(drawing).topology(), Bindings.defaults(project), WorkerLocation.HERE);
            assertThat(new ConnectionJob(builder.code(), checked, "orders")
                            .test(Map.of(Secrets.credentialKey("mqtt"), Mosquitto.PASSWORD)))
                    .startsWith("Connected to " + broker.url());

            AtomicReference<CommandResult> ended = new AtomicReference<>();
            Thread run = new Thread(() -> ended.set(user.isobar("run", project)));
            run.start();
            try {
                Await.until(() -> assertThat(!run.isAlive()
                                || Files.readAllLines(project.resolve("out.jsonl"))
                                                .size()
                                        >= ids.size())
                        .isTrue());
            } finally {
                run.interrupt();
                run.join();
            }
            assertThat(project.resolve("out.jsonl")).as(ended.get().err()).exists();
            assertThat(Files.readAllLines(project.resolve("out.jsonl")))
                    .containsExactlyInAnyOrderElementsOf(ids.stream()
                            .map(id -> "{\"id\":%1$s,\"price\":%1$s.10,\"topic\":\"orders/%1$s\"}".formatted(id))
                            .toList());
            assertThat(broker.log()).doesNotContain(" as shop ");
        }

        succeeds("export", project, "--jar", folder.resolve("shop.jar"));
        Topology shipped = ShippedDrawing.in(folder.resolve("shop.jar"), "shop").orElseThrow();
        assertThat(Checker.check(shipped, Bindings.defaults(project)).problems())
                .isEmpty();

        Path maven = folder.resolve("maven");
        assertThat(succeeds("export", project, "--maven", maven).err()).contains("can follow as NAME=VALUE: broker");
        assertThat(maven.resolve("lib/isobar-mqtt.jar")).hasSameBinaryContentAs(project.resolve("lib/isobar-mqtt.jar"));
        assertThat(maven.resolve("src/main/java/dev/isobar/api/Retries.java")).exists();
    }
}
