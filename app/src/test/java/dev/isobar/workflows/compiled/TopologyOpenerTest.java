package dev.isobar.workflows.compiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.app.cli.HandWrittenJar;
import dev.isobar.cluster.compiled.CompiledTopology;
import dev.isobar.cluster.compiled.CompiledTopology.Output;
import dev.isobar.cluster.compiled.CompiledTopology.Subscription;
import dev.isobar.cluster.submit.Submission;
import dev.isobar.compiler.capture.MainClass;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.workflows.build.DrawingBuilder;
import dev.isobar.workflows.deploy.ConfigOverrides;
import dev.isobar.workflows.export.Exporter;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.SocketTimeoutException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real main classes, each run in a JVM of its own. */
class TopologyOpenerTest {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @TempDir
    static Path folder;

    private static Path jar;
    private final List<OpenedTopology> opened = new ArrayList<>();

    @BeforeAll
    static void buildTheJar() throws IOException {
        jar = HandWrittenJar.jar(folder);
    }

    @AfterEach
    void closeAll() throws IOException {
        for (OpenedTopology one : opened) {
            one.close();
        }
    }

    private OpenedTopology open(Path from, Map<String, String> environment, String main, String... arguments)
            throws Exception {
        List<OpenedTopology> all =
                TopologyOpener.jar(new MainClass(from, main, List.of(arguments), folder, environment), PATIENCE);
        opened.addAll(all);
        return all.get(0);
    }

    private OpenedTopology open(String main, String... arguments) throws Exception {
        return open(jar, Map.of(), main, arguments);
    }

    private static List<String> operations(OpenedTopology topology) {
        return topology.compiled().parts().values().stream()
                .map(part ->
                        String.join(" ", part.implementation().orElseThrow().operations()))
                .toList();
    }

    @Test
    void aMainClassReadsTheSettingsOfTheCommandLineButForThoseThatWouldReachACluster() throws Exception {
        Map<String, String> settings = new ConfigOverrides(Map.of(
                        "shop.sizes", "[1, 2]",
                        "shop.title", "a, b=100% {c",
                        "storm.thrift.transport", "org.apache.storm.security.auth.SimpleTransportPlugin"))
                .asJson();

        opened.addAll(TopologyOpener.jar(
                new MainClass(jar, "shop.Ways", List.of("settings"), folder, Map.of(), settings), PATIENCE));

        assertThat(opened.get(0).compiled().config().get("seen"))
                .startsWith("[[1,2],\"a, b=100% {c\",")
                .doesNotContain("SimpleTransportPlugin");
    }

    @Test
    void aTopologyComesWithItsStreamsGroupingsAndSizesAndBecomesAProjectThatBuildsTheSame() throws Exception {
        OpenedTopology words = open("shop.Words", "my words", "second");

        assertThat(opened).extracting(OpenedTopology::name).containsExactly("my words", "second");
        CompiledTopology.Part split = words.compiled().parts().get("split");
        assertThat(List.of(split.executors(), split.tasks())).containsExactly(2, 4);
        assertThat(split.outputs())
                .contains(
                        new Output("default", List.of("word", "size"), false),
                        new Output("odd", List.of("line"), true));
        assertThat(words.compiled().subscriptions())
                .extracting(Subscription::label)
                .contains("local or shuffle", "partial-key: word", "fields: word, size");
        assertThat(words.compiled().config()).containsOnlyKeys("shop.url", "shop.password");

        DrawingBuilder builder = new DrawingBuilder();
        RecoveredProject recovery = RecoveredProject.of(words);
        Path file = recovery.write(folder.resolve("recovered"), builder.code().libraries());

        assertThat(String.join("\n", recovery.losses()))
                .contains("its Split got its values for gap", "shop.password of the topology may hold a secret");
        assertThat(file)
                .hasFileName("my-words.topology.yaml")
                .content()
                .contains("class: shop.Words.Split", "http://shop/a")
                .doesNotContain("hunter2");
        CheckedTopology checked = builder.verify(
                TopologyFile.read(file).topology(), Bindings.defaults(file.getParent()), WorkerLocation.ELSEWHERE);
        assertThat(checked.problems()).noneMatch(Problem::isError);
        try (DrawingBuilder.Built built = builder.build(checked, WorkerLocation.ELSEWHERE, Map.of(), progress -> {})) {
            CompiledTopology again = CompiledTopology.of(built.submission());
            assertThat(again.subscriptions()).isEqualTo(words.compiled().subscriptions());
            assertThat(again.parts())
                    .usingRecursiveComparison()
                    .ignoringFieldsMatchingRegexes(".*implementation.*", "(lines|.checkpointspout).config")
                    .isEqualTo(words.compiled().parts());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"configurable", "local"})
    void otherWaysToSubmitAreCaughtToo(String way) throws Exception {
        OpenedTopology caught = open("shop.Ways", way);

        assertThat(caught.name()).isEqualTo(way);
        assertThat(caught.cautions()).isEmpty();
        assertThat(caught.compiled().parts()).containsKeys("lines", "split", "last", "keep");
    }

    @Test
    void aNimbusThatTheCodeNamesIsNeverContacted() throws Exception {
        try (ServerSocket nimbus = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            OpenedTopology aimed = open("shop.Ways", "nimbus", String.valueOf(nimbus.getLocalPort()));

            nimbus.setSoTimeout(1);
            assertThatThrownBy(nimbus::accept).isInstanceOf(SocketTimeoutException.class);
            assertThat(aimed.cautions()).singleElement().asString().contains("failed after its last submit");
            assertThat(aimed.submission().orElseThrow().credentials()).isEqualTo(Map.of("key", "value"));
            assertThatThrownBy(aimed::toSubmit).hasMessageContaining("inactive");
        }
    }

    @Test
    void aMainClassThatSubmitsNothingIsExplained() {
        assertThatThrownBy(() -> open("shop.Words"))
                .hasMessageContainingAll("status 2 and submitted no topology", "usage: Words");
        assertThatThrownBy(() -> open("shop.Ways", "other"))
                .hasMessageContainingAll("failed before", "no such way", "at shop.Ways.main");
        assertThatThrownBy(() -> open("Words")).hasMessageContainingAll("has no class Words", "It has shop.Words");
        assertThatThrownBy(() -> TopologyOpener.jar(
                        new MainClass(jar, "shop.Ways", List.of("hang"), folder, Map.of()), Duration.ofSeconds(1)))
                .hasMessageContaining("no topology in 1 s, and was stopped");
    }

    @Test
    void tridentAndTheStreamApiTellWhatEachBoltDoesAndMakeNoProject() throws Exception {
        OpenedTopology trident = open("shop.Batches");
        OpenedTopology streams = open("shop.Flow");

        assertThat(operations(trident)).contains("FixedBatchSpout").anyMatch(steps -> steps.matches("Split.*Count"));
        assertThat(operations(streams))
                .anyMatch(steps -> steps.contains("FlatMap"))
                .anyMatch(steps -> steps.contains("ForEach"));
        assertThatThrownBy(() -> RecoveredProject.of(trident)).hasMessageContaining("made by Trident");
        assertThatThrownBy(() -> RecoveredProject.of(streams)).hasMessageContaining("made by the Stream API");
    }

    @Test
    void isobarsOwnJarGivesBackItsDrawingWithItsInputAndScripts() throws Exception {
        Path sample = Path.of("../samples/word-count");
        Topology drawn =
                TopologyFile.read(sample.resolve("word-count.topology.yaml")).topology();
        DrawingBuilder builder = new DrawingBuilder();
        Path exported = folder.resolve("word-count.jar");
        new Exporter(builder).jar(drawn, Bindings.defaults(sample), exported, progress -> {});

        Path file = RecoveredProject.of(
                        open(exported, Map.of(), MainClass.namedBy(exported).orElseThrow()))
                .write(folder.resolve("word-count"), builder.code().libraries());

        assertThat(TopologyFile.read(file).topology()).isEqualTo(drawn);
        for (String part : List.of("forecast.csv", "multilang/resources/split.py")) {
            assertThat(file.resolveSibling(part)).hasSameBinaryContentAs(sample.resolve(part));
        }
    }

    @Test
    void anExportedJarSendsItsSecretsFromTheEnvironmentAsCredentials() throws Exception {
        Path project = Files.createDirectories(folder.resolve("hook"));
        Files.writeString(project.resolve("in.csv"), "n\n1\n");
        Topology drawn = TopologyFile.parse(Path.of("hook.topology.yaml"), """
                isobar: 1
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  out: {type: webhook, inputs: [{from: in}], properties: {url: '${secret:hook}'}}
                """).topology();
        Path exported = folder.resolve("hook.jar");
        new Exporter(new DrawingBuilder()).jar(drawn, Bindings.defaults(project), exported, progress -> {});

        OpenedTopology opened =
                open(exported, Map.of("ISOBAR_SECRET_HOOK", "s3cret"), "topologies.HookTopology", "other-name");
        assertThat(new TopologyDescription(opened.compiled()).text())
                .contains("in (default)")
                .doesNotContain("isobar-bundles", "host.Bundle", "isobar.bundle.records", "BackoffWait");
        Submission sent = opened.toSubmit();

        assertThat(sent.name()).isEqualTo("other-name");
        assertThat(sent.credentials()).isEqualTo(Map.of("isobar.secret.hook", "s3cret"));
        assertThat(sent.configJson()).contains("isobar.plan").doesNotContain("s3cret");
    }
}
