package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.dataformat.yaml.YAMLMapper;
import dev.isobar.workflows.RealFlux;
import dev.isobar.workflows.home.Home;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FluxCommandsTest {
    private static final String WORDS = """
            name: words
            spouts:
              - {id: words, className: org.apache.storm.testing.TestWordSpout}
            streams:
              - {from: words, to: work, grouping: {type: SHUFFLE}}
            bolts:
              - id: work
            """;

    private static final String BATCHER = """
            package shop;

            public class Batcher extends org.apache.storm.testing.TestWordCounter {
                public Batcher() {}
                public Batcher(String user, String apiKey) {}
                public void setTopics(java.util.Set<String> topics) {}
                public void setTopics(String... topics) {}
                public void setBatchSize(int size) {}
                public Batcher withLabel(String label) { return this; }
                public void setKey(org.apache.storm.tuple.Fields key) {}
            }
            """;

    @TempDir
    Path folder;

    @AutoClose
    private final RealFlux flux = new RealFlux();

    private CommandResult.User user;
    private Path project;

    FluxCommandsTest() throws IOException {}

    @BeforeEach
    void makeProject() throws IOException {
        user = new CommandResult.User(new Home(folder.resolve("home")));
        project = folder.resolve("my project");
        Files.writeString(
                Files.createDirectories(project.resolve("src/main/java/shop")).resolve("Batcher.java"), BATCHER);
    }

    private CommandResult importing(String yaml, Object... more) throws IOException {
        Path file = Files.writeString(folder.resolve("flux.yaml"), yaml);
        return user.isobar(Stream.concat(Stream.of("import", file, "-o", project), Stream.of(more))
                .toArray());
    }

    private void draw(String work) throws IOException {
        Files.writeString(project.resolve("words.topology.yaml"), """
                isobar: 1
                components:
                  words: {type: java-spout, properties: {class: org.apache.storm.testing.TestWordSpout}}
                  work:
                    type: java-bolt
                    inputs: [{from: words}]
                """ + work);
    }

    private CommandResult export() {
        return user.isobar("export", project, "--flux", folder.resolve("out.yaml"));
    }

    private JsonNode exported(Map<String, String> filter) throws Exception {
        CommandResult export = export();
        assertThat(export.status()).as(export.err()).isZero();
        return flux.meaning(Files.readString(folder.resolve("out.yaml")), filter);
    }

    @Test
    void aMisspelledPropertyIsAnErrorAtItsLineThatSuggestsTheRightOne() throws IOException {
        CommandResult imported = importing(WORDS + """
                    className: shop.Batcher
                    properties:
                      - name: batchSzie
                        value: 10
                """);

        String message = "work: Batcher has no setter batchSzie. Did you mean batchSize?";
        assertThat(imported.out()).contains("flux.yaml:10: " + message);
        List<String> lines = Files.readAllLines(project.resolve("words.topology.yaml"));
        int line = 1
                + IntStream.range(0, lines.size())
                        .filter(i -> lines.get(i).contains("batchSzie"))
                        .findFirst()
                        .orElseThrow();
        assertThat(user.isobar("check", project).out()).contains("words.topology.yaml:" + line + ": " + message);
    }

    @Test
    void textThatYamlWouldTakeForSomethingElseIsReadBackAsTheSameText() throws Exception {
        draw("""
                    properties:
                      class: shop.Batcher
                      setters:
                        - {name: label, value: "zookeeper:2181"}
                        - {name: label, value: "no"}
                        - {name: label, value: "010"}
                        - {name: label, value: "1e3"}
                config:
                  texts: ["zookeeper:2181", "no", "010", "1e3", "12", "~", "", " a: b #", "größe \\U0001F600", "a\\nb\\\\", "${ x }"]
                  "no": 1.0e-5
                """);

        JsonNode read = exported(Map.of(" x ", "replaced"));

        assertThat(read.at("/config/texts").valueStream().map(JsonNode::textValue))
                .containsExactly(
                        "zookeeper:2181", "no", "010", "1e3", "12", "~", "", " a: b #", "größe 😀", "a\nb\\", "${ x }");
        assertThat(read.at("/config/no").doubleValue()).isEqualTo(1.0e-5);
        assertThat(read.at("/bolts/0/configMethods")
                        .valueStream()
                        .map(call -> call.get("name").asText() + " "
                                + call.at("/args/0").textValue()))
                .containsExactly("withLabel zookeeper:2181", "withLabel no", "withLabel 010", "withLabel 1e3");
    }

    @Test
    void aPlaceholderWithNoValueIsAProblemAndTwoOnALineAreBothReplaced() throws Exception {
        Path filter = Files.writeString(folder.resolve("dev.properties"), "host=zk\nport=2181\n");
        CommandResult imported = importing(WORDS + """
                    className: shop.Batcher
                    parallelism: ${threads}
                config:
                  address: "${host}:${port}"
                  path: "${root} ${leaf}}"
                """, "--filter", filter);

        assertThat(imported.out()).contains("host = zk", "threads (flux.yaml:9) has no value");
        CommandResult check = user.isobar("check", project);
        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).contains("work: The parameter threads has no value");
        assertThat(user.isobar("check", project, "--set", "threads=2", "--set", "root=a", "--set", "leaf=b")
                        .status())
                .isZero();
        JsonNode read = exported(Map.of("threads", "3", "root", "a", "leaf", "b"));
        assertThat(read.at("/config/address").textValue()).isEqualTo("zk:2181");
        assertThat(read.at("/config/path").textValue()).isEqualTo("a b}");
        assertThat(read.at("/bolts/0/parallelism").intValue()).isEqualTo(3);
    }

    @Test
    void aBoltsOwnTickFrequencyIsNamedAndCarriedByAClassInTheJar() throws Exception {
        draw("    properties: {class: shop.Batcher}\n    config: {topology.tick.tuple.freq.secs: 5}\n");

        assertThat(export().err())
                .contains(
                        "work: Flux cannot express topology.tick.tuple.freq.secs on one component before Storm 3, so a class in the jar carries it.");
        JsonNode read = exported(Map.of());
        assertThat(read.at("/bolts/0/className").asText()).isEqualTo("dev.isobar.components.flux.Drawing");
        assertThat(read.at("/spouts/0/className").asText()).isEqualTo("org.apache.storm.testing.TestWordSpout");
    }

    @Test
    void forStorm3ABoltsOwnConfigIsInTheFile() throws Exception {
        draw("    properties: {class: shop.Batcher}\n    config: {topology.tick.tuple.freq.secs: 5}\n");
        Path file = folder.resolve("out.yaml");

        CommandResult export = user.isobar("export", project, "--flux", file, "--storm", "3.1.0");

        assertThat(export.err())
                .contains("flux-core:3.1.0", "Storm 3.1.0 on Java 25")
                .doesNotContain("cannot express");
        JsonNode bolt = new YAMLMapper().readTree(file.toFile()).at("/bolts/0");
        assertThat(bolt.get("className").asText()).isEqualTo("shop.Batcher");
        assertThat(bolt.get("config")).hasToString("{\"topology.tick.tuple.freq.secs\":5}");
    }

    @ParameterizedTest
    @CsvSource({
        "3, 25, version in full",
        "2.8.3<x>, 17, version in full",
        "1.2.4, 17, and later",
        "3.1.0, 21, Java 25 or later"
    })
    void anExportForAStormThatCannotBeIsRefused(String storm, String java, String reason) {
        CommandResult export = user.isobar(
                "export", project, "--flux", folder.resolve("out.yaml"), "--storm", storm, "--worker-java", java);

        assertThat(export.status()).isEqualTo(2);
        assertThat(export.err()).contains(reason);
    }

    @Test
    void whatNoJarCanCarryYetIsNamedInTheMessageAndInTheFile() throws Exception {
        draw("    properties: {class: shop.Absent}\n    config: {topology.tick.tuple.freq.secs: 5}\n");

        String message =
                "LEFT OUT: work: Flux cannot express topology.tick.tuple.freq.secs on one component before Storm 3.";
        assertThat(export().err()).contains(message);
        assertThat(folder.resolve("out.yaml")).content().contains("# " + message);
    }

    @Test
    void anArgumentThatOnlyIsobarConvertsIsCarriedToo() throws Exception {
        draw("    properties: {class: shop.Batcher, setters: [{name: key, value: \"[word]\"}]}\n");

        assertThat(export().err())
                .contains("work: Flux cannot express the arguments of shop.Batcher, so a class in the jar carries it.");
    }

    @Test
    void aPasswordGoesToTheKeychainAndComesBackFromTheEnvironment() throws Exception {
        CommandResult imported = importing(WORDS + """
                    className: shop.Absent
                    constructorArgs: ["jdbc:h2:db;password=hunter2;user=sa", "${ENV-TOKEN}"]
                """);

        assertThat(imported.out())
                .contains("words-password (flux.yaml:9): its value from the Flux file is in the keychain")
                .doesNotContain("hunter2");
        assertThat(project.resolve("words.topology.yaml")).content().doesNotContain("hunter2");
        assertThat(user.keychain).containsExactly(Map.entry("project secret words-password on sandbox", "hunter2"));
        assertThat(exported(Map.of("ENV-ISOBAR_SECRET_WORDS_PASSWORD", "a\"b\\ #'", "ENV-TOKEN", "007"))
                        .at("/bolts/0/constructorArgs")
                        .valueStream()
                        .map(JsonNode::textValue))
                .containsExactly("jdbc:h2:db;password=a\"b\\ #';user=sa", "007");
    }

    @Test
    void aConstructorInTheProjectTellsWhichArgumentIsSecret() throws IOException {
        importing(WORDS + "    className: shop.Batcher\n    constructorArgs: [sa, hunter2]\n");

        assertThat(project.resolve("words.topology.yaml"))
                .content()
                .contains("${secret:words-api-key}")
                .doesNotContain("hunter2");
    }

    @Test
    void anImportedFileComesBackTheSameOnceItsClassIsAtHand() throws Exception {
        String yaml = WORDS + """
            className: shop.Batcher
            properties: [{name: topics, value: [a, b]}, {name: batchSize, value: 5}]
            configMethods: [{name: withLabel, args: ["5"]}]
        """;
        importing(yaml);

        assertThat(exported(Map.of())).isEqualTo(flux.meaning(yaml, Map.of()));
    }

    @Test
    void nothingOfTheUsersIsReplaced() throws IOException {
        String yaml = WORDS + "    className: shop.Batcher\n    properties: [{name: password, value: new}]\n";
        user.keychain.put("project secret words-password on sandbox", "old");
        assertThat(importing(yaml).out()).contains("the keychain has another value under this name, and keeps it");
        Path drawing = Files.writeString(project.resolve("words.topology.yaml"), "# mine\n", StandardOpenOption.APPEND);

        assertThat(importing(yaml).err()).contains("words.topology.yaml exists already");
        assertThat(user.isobar("export", project, "--flux", folder.resolve("flux.yaml"))
                        .err())
                .contains("Isobar did not write it");

        assertThat(drawing).content().endsWith("# mine\n");
        assertThat(folder.resolve("flux.yaml")).hasContent(yaml);
        assertThat(user.keychain).containsValue("old").hasSize(1);
    }

    @Test
    void looseValuesForAListAreRefusedAsFluxRefusesThem() throws IOException {
        CommandResult imported = importing(WORDS + """
                    className: shop.Batcher
                components:
                  - {id: key, className: org.apache.storm.tuple.Fields, constructorArgs: [word]}
                """);

        assertThat(imported.status()).isEqualTo(1);
        assertThat(imported.err()).contains("flux.yaml:10: The file is invalid");
        assertThat(project.resolve("words.topology.yaml")).doesNotExist();
    }
}
