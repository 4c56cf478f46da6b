package dev.isobar.workflows;

import static dev.isobar.compiler.preview.jvm.PreviewJob.RECORDS;
import static java.util.Map.entry;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Secrets;
import dev.isobar.cluster.replay.MemoryKeychain;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.preview.Preview;
import dev.isobar.compiler.preview.PreviewTuple;
import dev.isobar.compiler.preview.SavedTest;
import dev.isobar.compiler.preview.SavedTestFile;
import dev.isobar.components.testing.Given;
import dev.isobar.components.testing.KafkaBroker;
import dev.isobar.components.testing.Postgres;
import dev.isobar.components.testing.Programs;
import dev.isobar.components.testing.Redis;
import dev.isobar.components.testing.WebServer;
import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.edit.Clippings;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.file.LibraryCards;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.fusion.Fusion;
import dev.isobar.mqtt.Mosquitto;
import dev.isobar.workflows.build.TestResult;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import dev.isobar.workflows.home.ShippedLibraries;
import dev.isobar.workflows.results.RunSettings;
import dev.isobar.workflows.results.SinkResult;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import redis.clients.jedis.StreamEntryID;

/** Takes one drawing, with a card of every type in the catalog, through all that can be done with a card. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ConformanceTest {
    private static final Path RESOURCES = Path.of("src/test/resources/every-type");
    private static final String SELECTED = "{\"n\": 1, \"at\": \"2024-01-01T00:00:00Z\", \"tag\": \"a\"}";
    private static final Map<String, String> SECRETS = Map.of(
            Secrets.variable("password"), Given.PASSWORD,
            Secrets.variable("mqtt"), Mosquitto.PASSWORD,
            Secrets.variable("token"), "a-token-that-is-long-enough");

    private static final Map<String, String> OWN_CLASSES = Map.of(
            "OwnSource",
            """
            extends OwnSourceBase {
                boolean done;
                protected void connect(dev.isobar.api.Task task, Start start) {}
                protected void read() { if (done) end(); else emit(0, 9); done = true; }""",
            "OwnSpout",
            "extends OwnSpoutBase { protected void next() { emit(10); }",
            "OwnStep",
            "extends OwnStepBase { protected void process(Input in) { emit(in.n() + 10); }",
            "OwnKeyedStep",
            "extends OwnKeyedStepBase { protected void process(Input in) { emit(in.n() + 20); }",
            "OwnBolt",
            "extends OwnBoltBase { protected void process(Input in) { emit(in.n() + 30); }",
            "OwnWindow",
            """
            extends OwnWindowBase {
                protected void process(java.util.List<Input> all, org.apache.storm.windowing.TupleWindow window) {
                    emit(all.size() + 40);
                }""",
            "OwnState",
            "extends OwnStateBase<String, Long> { protected void process(Input in) { emit(in.n() + 41); }",
            "OwnSink",
            """
            extends OwnSinkBase {
                protected void connect(dev.isobar.api.Task task) { throw new AssertionError(); }
                protected void write(Input input) {}""");

    /** For each card but the sinks, a field and the values that it has on the default stream. */
    private static final Map<String, String> EMITTED = Map.ofEntries(
            entry("file-source", "n=[1]"),
            entry("log-tail", "n=[2]"),
            entry("generator", "n=[3]"),
            entry("kafka-source", "n=[4]"),
            entry("redis-stream", "n=[5]"),
            entry("web-feed", "n=[6]"),
            entry("http-source", "n=[7]"),
            entry("drpc-request", "args=[]"),
            entry("java-source", "n=[9]"),
            entry("java-spout", "n=[10]"),
            entry("script-spout", "n=[11]"),
            entry("mqtt-source", "n=[12]"),
            entry("select", "tag=[a]"),
            entry("filter", "n=[1]"),
            entry("compute", "twice=[2]"),
            entry("parse-json", "m=[5]"),
            entry("extract", "k=[7]"),
            entry("split", "part=[k, 7]"),
            entry("explode", "item=[8]"),
            entry("route", "n=[1]"),
            entry("deduplicate", "n=[1]"),
            entry("count", "count=[1]"),
            entry("aggregate", "total=[1]"),
            entry("top", "rank=[1]"),
            entry("join", "twice=[2]"),
            entry("spikes", "tag=[]"),
            entry("sql-lookup", "price=[30]"),
            entry("redis-lookup", "stock=[40]"),
            entry("file-lookup", "colour=[red]"),
            entry("java-step", "n=[11]"),
            entry("java-keyed-step", "n=[21]"),
            entry("java-bolt", "n=[31]"),
            entry("java-windowed-bolt", "n=[41]"),
            entry("java-stateful-bolt", "n=[51]"),
            entry("script-bolt", "n=[61]"));

    /** These repeat their value, since a preview waits for an endless source that has given too few records. */
    private static final Set<String> REPEATING = Set.of(
            "log-tail", "kafka-source", "redis-stream", "web-feed", "java-spout", "script-spout", "java-stateful-bolt");

    private final AtomicInteger webhookCalls = new AtomicInteger();

    @AutoClose
    private KafkaBroker kafka;

    @AutoClose
    private Redis redis;

    @AutoClose
    private Mosquitto mosquitto;

    @AutoClose
    private WebServer web;

    @AutoClose
    private Workflows workflows;

    private Path root;
    private Path project;
    private Path file;
    private Bindings bindings;
    private Catalog catalog;
    private Topology drawing;
    private CheckedTopology checked;
    private int port;

    @BeforeAll
    void draw(@TempDir Path folder) throws Exception {
        Interpreters.need("python3");
        root = folder.toRealPath();
        project = root.resolve("project");
        PathUtils.copyDirectory(RESOURCES, Files.createDirectory(project));
        for (Map.Entry<String, String> own : OWN_CLASSES.entrySet()) {
            Files.writeString(
                    Files.createDirectories(project.resolve("src/main/java/x")).resolve(own.getKey() + ".java"),
                    "package x; public class " + own.getKey() + " " + own.getValue() + " }");
        }
        workflows = new Workflows(
                new Home(root.resolve("home")), new ProjectSecrets(new MemoryKeychain(), SECRETS::get), Map.of());
        ShippedLibraries shipped = ShippedLibraries.ofLauncher();
        for (String library : shipped.names()) {
            shipped.add(library, project, workflows.builder().code().libraries());
        }
        startServices();
        file = project.resolve("every-type.topology.yaml");
        bindings = Bindings.defaults(project);
        catalog = workflows.builder().catalog(project);
        drawing = LibraryCards.typed(TopologyFile.read(file).topology(), catalog)
                .withParameters(Map.of(
                        "kafka", kafka.servers(),
                        "redis", redis.url(),
                        "mqtt", mosquitto.url(),
                        "web", web.url(),
                        "port", String.valueOf(port)));
        checked = check(drawing);
    }

    private void startServices() throws Exception {
        Files.writeString(project.resolve("tail.txt"), "{\"n\": 2}\n".repeat(RECORDS));
        kafka = new KafkaBroker();
        kafka.createTopic("in", 1);
        kafka.createTopic("out", 1);
        kafka.send("in", Collections.nCopies(RECORDS, "{\"n\": 4}"));
        redis = new Redis();
        for (int i = 0; i < RECORDS; i++) {
            redis.client().xadd("in", StreamEntryID.NEW_ENTRY, Map.of("n", "5"));
        }
        redis.client().hset("stock:a", "stock", "40");
        web = new WebServer(exchange -> {
            if (exchange.getRequestMethod().equals("POST")) {
                webhookCalls.incrementAndGet();
            }
            WebServer.stream(exchange, "data: {\"n\": 6}\n\n".repeat(RECORDS));
        });
        port = Programs.freePort();
        mosquitto = new Mosquitto(root.resolve("mosquitto"));
        mosquitto.retain("in", "{\"n\": 12}");
        Postgres.query(
                "jdbc:h2:file:" + project.resolve("prices"),
                "",
                "",
                "create table prices (tag varchar, price bigint) as select 'a', 30");
    }

    private CheckedTopology check(Topology topology) {
        CheckedTopology verified = workflows.builder().verify(topology, bindings, WorkerLocation.HERE);
        assertThat(verified.problems())
                .filteredOn(Problem::isError)
                .map(Problem::sentence)
                .isEmpty();
        return verified;
    }

    @Test
    void theDrawingHasEveryTypeAndPassesTheChecks() {
        assertThat(catalog.added()).isNotEmpty();
        assertThat(checked.components().values())
                .map(card -> card.type().about().id())
                .containsExactlyInAnyOrderElementsOf(
                        catalog.types().stream().map(type -> type.about().id()).toList());
    }

    @Test
    void everyTypeIsPreviewedAndSavedAsATestThatPassesAfterItsCardIsRenamed() throws Exception {
        Preview preview = previewWithOnePost();
        List<CheckedComponent> sinks = sinks();

        assertThat(checked.components().values())
                .filteredOn(card -> !sinks.contains(card))
                .allSatisfy(card -> {
                    String field = EMITTED.get(card.id()).split("=", 2)[0];
                    Stream<String> values = preview.on(card.id(), ComponentType.DEFAULT_STREAM).orElseThrow().stream()
                            .map(tuple -> tuple.text(field));
                    assertThat(field + "=" + (REPEATING.contains(card.id()) ? values.distinct() : values).toList())
                            .as(card.id())
                            .isEqualTo(EMITTED.get(card.id()));
                    assertThat(preview.on(card.id(), ComponentType.ERRORS_STREAM))
                            .contains(List.of());
                });

        Path saved = workflows.previews().saveTest(file, "all", checked, preview);
        Map<String, List<PreviewTuple>> intoSinks = SavedTestFile.read(saved).outputs().stream()
                .filter(output -> output.stream().isEmpty())
                .collect(toMap(SavedTest.Output::component, SavedTest.Output::tuples));
        assertThat(intoSinks).hasSameSizeAs(sinks);
        assertThat(sinks)
                .allSatisfy(sink -> assertThat(intoSinks.get(sink.id()))
                        .as(sink.id())
                        .isEqualTo(
                                PreviewTuple.parse(sink.inputs().get(0).from().equals("select") ? SELECTED : "")));

        Topology renamed = renameAll(drawing);
        String test = Files.readString(saved);
        for (Component card : drawing.components()) {
            test = test.replace("\"" + card.id() + "\": [", PreviewTuple.quote(newName(card.id())) + ": [")
                    .replace(
                            "\"component\": \"" + card.id() + '"',
                            "\"component\": " + PreviewTuple.quote(newName(card.id())));
        }
        TestResult result = workflows.previews().runTest(Files.writeString(saved, test), renamed, bindings);
        assertThat(result.reasons()).isEmpty();

        assertThat(project.resolve("out")).doesNotExist();
        assertThat(kafka.committedMessages("out")).isEmpty();
        assertThat(redis.client().keys("out:*")).isEmpty();
        assertThat(webhookCalls).hasValue(0);
    }

    /** The HTTP source listens only while its turn lasts, and does not answer, since a preview acks nothing. */
    private Preview previewWithOnePost() throws Exception {
        HttpRequest post = HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + port + "/"))
                .header("Authorization", "Bearer " + SECRETS.get(Secrets.variable("token")))
                .POST(HttpRequest.BodyPublishers.ofString("{\"n\": 7}"))
                .build();
        HttpClient client = HttpClient.newHttpClient();
        Thread sender = new Thread(() -> {
            try {
                while (isRefused(client, post)) {
                    Thread.sleep(50);
                }
            } catch (InterruptedException previewEnded) {
                Thread.currentThread().interrupt();
            }
        });
        sender.start();
        try {
            return workflows.previews().run(drawing, bindings, Map.of());
        } finally {
            sender.interrupt();
            sender.join();
        }
    }

    private static boolean isRefused(HttpClient client, HttpRequest request) throws InterruptedException {
        try {
            client.send(request, HttpResponse.BodyHandlers.discarding());
            return false;
        } catch (IOException e) {
            return e instanceof ConnectException;
        }
    }

    @Test
    void everyTypeIsCopiedAndPastedAloneAndWithItsWires() throws Exception {
        Topology empty = Topology.empty(drawing.name());
        for (Component card : drawing.components()) {
            Topology pasted = paste(Set.of(card.id()), drawing);

            assertThat(pasted.components().get(drawing.components().size()))
                    .as(card.id())
                    .isEqualTo(card.withId(card.id() + "-2"));
        }

        Topology whole = paste(new HashSet<>(checked.components().keySet()), empty);

        assertThat(whole.components()).isEqualTo(drawing.components());
        assertThat(whole.wires()).containsExactlyInAnyOrderElementsOf(drawing.wires());
        assertThat(whole.parameters()).isEqualTo(drawing.parameters());
    }

    /** Through the text that the clipboard holds. */
    private Topology paste(Set<String> cards, Topology into) throws IOException {
        return Clippings.paste(throughText(Clippings.copy(drawing, cards, Set.of())), 0, 0)
                .apply(into);
    }

    private Topology throughText(Topology topology) throws IOException {
        return LibraryCards.typed(
                TopologyFile.parse(file, TopologyFile.spell(topology)).topology(), catalog);
    }

    @Test
    void everyTypeKeepsItsWiresItsFieldsAndItsStateWhenItsCardIsRenamed() throws Exception {
        CheckedTopology after = check(throughText(renameAll(drawing)));

        assertThat(checked.components().values()).allSatisfy(card -> {
            CheckedComponent renamed = after.component(newName(card.id())).orElseThrow();
            assertThat(renamed.values().all()).isEqualTo(card.values().all());
            assertThat(renamed.input()).isEqualTo(card.input());
            assertThat(renamed.inputs())
                    .map(Wire::from)
                    .isEqualTo(card.inputs().stream()
                            .map(wire -> newName(wire.from()))
                            .toList());
            assertThat(renamed.component().lastingId())
                    .isEqualTo(card.component().mayHaveCheckpoints() ? card.id() : renamed.id());
        });
    }

    private static Topology renameAll(Topology topology) {
        Topology renamed = topology;
        for (Component card : topology.components()) {
            renamed = Edits.rename(card.id(), newName(card.id())).apply(renamed);
        }
        return renamed;
    }

    private static String newName(String id) {
        return "größe \"" + id + "\" */";
    }

    @Test
    void everyTypeIsExportedAsAMavenProjectThatCompiles() throws Exception {
        Path maven = root.resolve("maven");

        workflows.exporter().maven(drawing, bindings, maven, progress -> {});

        List<String> arguments = new ArrayList<>(List.of(
                "-proc:none",
                "-nowarn",
                "-encoding",
                "UTF-8",
                "-d",
                root.resolve("classes").toString(),
                "-cp",
                librariesOf(maven)));
        try (var files = Files.walk(maven.resolve("src/main/java"))) {
            files.map(Path::toString).filter(name -> name.endsWith(".java")).forEach(arguments::add);
        }
        var errors = new ByteArrayOutputStream();
        int status = ToolProvider.getSystemJavaCompiler().run(null, errors, errors, arguments.toArray(String[]::new));
        assertThat(status).as(errors.toString(StandardCharsets.UTF_8)).isZero();
        assertThat(maven.resolve("src/main/java/topologies/EveryTypeTopology.java"))
                .content()
                .contains(drawing.components().stream()
                        .map(card -> '"' + card.id() + '"')
                        .toList());
        assertThat(maven.resolve("multilang/resources/add.py")).exists();
    }

    /** Every library but Isobar's own modules, whose sources the export must have itself. */
    private static String librariesOf(Path maven) {
        return Stream.concat(
                        Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                                .map(Path::of)
                                .filter(entry -> Files.isRegularFile(entry)
                                        && !entry.getFileName().toString().startsWith("isobar-")),
                        Stream.of(maven.resolve("lib/isobar-mqtt.jar")))
                .map(Path::toString)
                .collect(Collectors.joining(File.pathSeparator));
    }

    @Test
    void everyTypeIsExportedAsFlux() throws Exception {
        Path flux = root.resolve("flux.yaml");

        workflows.exporter().flux(drawing, bindings, flux, progress -> {});

        Fusion fusion = Fusion.of(checked);
        assertThat(flux)
                .content()
                .contains(drawing.components().stream()
                        .map(card -> "id: \"" + fusion.host(card.id()) + "\"")
                        .toList())
                .doesNotContain(SECRETS.values());
    }

    @Test
    void everySinkSaysWhatItHasWrittenAndCreatesNothing() throws Exception {
        Map<String, String> readable = Map.of(
                "file-sink", "There is no such file yet.",
                "csv-sink", "There is no such file yet.",
                "sql-sink", "There is no such database yet.",
                "kafka-sink", "The topic has 0 committed messages.",
                "redis-sink", "Redis has 0 keys.");

        for (CheckedComponent sink : sinks()) {
            SinkResult result = workflows.results().read(RunSettings.inSandbox(checked), sink.id(), 10, false);

            if (sink.type().isReadable()) {
                assertThat(result.sentence()).isEqualTo(readable.get(sink.id()));
            } else {
                assertThat(result).isInstanceOf(SinkResult.NotKept.class);
            }
        }
        assertThat(project.resolve("out")).doesNotExist();
    }

    private List<CheckedComponent> sinks() {
        return checked.components().values().stream()
                .filter(card -> card.role() == ComponentType.Role.SINK)
                .toList();
    }
}
