package dev.isobar.app.cli;

import static dev.isobar.app.cli.CommandResult.isobar;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Exports, built by the real Maven. */
class MavenExportTest {
    private static final Path SAMPLES = Path.of("../samples");

    @TempDir
    Path folder;

    private Path exports() {
        return folder.resolve("my exports");
    }

    private CommandResult export(Path topology, String... options) {
        CommandResult shell = isobar(Stream.concat(
                        Stream.of("export", topology, "--maven", exports().resolve(TopologyFile.nameOf(topology))),
                        Stream.of(options))
                .toArray());
        assertThat(shell.status()).as(shell.err()).isZero();
        return shell;
    }

    private void exportSamples(Predicate<String> wanted) throws IOException {
        try (Stream<Path> files = Files.walk(SAMPLES)) {
            files.filter(file -> TopologyFile.isOne(file) && wanted.test(TopologyFile.nameOf(file)))
                    .forEach(this::export);
        }
    }

    /** One run builds every export, as the modules of a reactor. */
    private void mavenPackage(String... options) throws Exception {
        Files.writeString(
                exports().resolve("pom.xml"),
                Stream.of(exports().toFile().list())
                        .collect(joining(
                                "</module><module>",
                                "<project><modelVersion>4.0.0</modelVersion><groupId>t</groupId><artifactId>all</artifactId>"
                                        + "<version>1</version><packaging>pom</packaging><modules><module>",
                                "</module></modules></project>")));
        List<String> command =
                new ArrayList<>(List.of(OS.WINDOWS.isCurrentOs() ? "mvn.cmd" : "mvn", "-B", "-q", "package"));
        command.addAll(List.of(options));
        ProcessBuilder maven =
                new ProcessBuilder(command).directory(exports().toFile()).redirectErrorStream(true);
        maven.environment().put("MAVEN_OPTS", "-XX:+UseSerialGC -XX:TieredStopAtLevel=1");
        maven.environment().put("ISOBAR_SECRET_TOKEN", "s3cret");
        Process build = maven.start();
        String output = new String(build.getInputStream().readAllBytes(), UTF_8);
        assertThat(build.waitFor()).as(output).isZero();
    }

    private Path write(String file, String text) throws IOException {
        Path path = folder.resolve("own project").resolve(file);
        Files.createDirectories(path.getParent());
        return Files.writeString(path, text);
    }

    /** With a class of its own, a jar in lib, a resource, a secret and parameters of every type. */
    private Path ownProject() throws Exception {
        write("in.csv", "n\n1\n2\n3\n4\n");
        write("src/main/resources/suffix.txt", "!");
        write("src/main/java/acme/Label.java", """
                package acme;
                import org.apache.storm.topology.*;
                import org.apache.storm.tuple.*;
                public class Label extends org.apache.storm.topology.base.BaseBasicBolt {
                    private final String text;
                    public Label(String prefix, String token) throws Exception {
                        text = prefix + token.length() + new String(Label.class.getResourceAsStream("/suffix.txt").readAllBytes());
                    }
                    public void execute(Tuple in, BasicOutputCollector out) { out.emit(new Values(text + lib.Twice.of(in.getLong(0)))); }
                    public void declareOutputFields(OutputFieldsDeclarer d) { d.declare(new Fields("label")); }
                }
                """);
        Path drawing = write("own.topology.yaml", """
                isobar: 1
                parameters: {least: 4, all: false, prefix: a, out.folder: results, key: n, word: x}
                components:
                  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
                  big:
                    type: filter
                    inputs: [{from: in}]
                    properties: {condition: '${all} || n >= ${least} || switch ("") { case "${word}" -> true; default -> false; }'}
                  count: {type: count, inputs: [{from: big, grouping: fields, fields: [n]}], properties: {key: [n], as: '${key}th'}}
                  label:
                    type: java-bolt
                    inputs: [{from: count}]
                    properties:
                      class: acme.Label
                      arguments: [{value: '${prefix}-'}, {value: '${secret:token}'}]
                      streams: [{name: default, fields: "label: string"}]
                  out: {type: file-sink, inputs: [{from: label}], properties: {path: '${out.folder}/labels.jsonl'}}
                """);
        new LibraryResolver()
                .addJar(
                        drawing.getParent(),
                        Jars.of(
                                folder.resolve("twice.jar"),
                                "package lib; public class Twice { public static long of(long n) { return 2 * n; } }"));
        return drawing;
    }

    @Test
    @Timeout(value = 15, unit = TimeUnit.MINUTES)
    @Tag("long")
    void everySampleBuildsAndFlightDelaysGivesTheSameCounts() throws Exception {
        exportSamples(name -> true);
        assertThat(export(ownProject()).err())
                .contains(
                        "NAME=VALUE: least, all, prefix, out.folder",
                        "set only at export: key, word",
                        "from ISOBAR_SECRET_TOKEN");

        mavenPackage(
                "-Dtest=FlightDelaysTopologyTest",
                "-Dsurefire.failIfNoSpecifiedTests=false",
                "-DargLine=-XX:TieredStopAtLevel=1");

        List<String> lines = Files.readAllLines(exports().resolve("flight-delays/target/local-run/late-flights.jsonl"));
        Map<String, Long> counts = new HashMap<>();
        for (String line : lines) {
            JsonNode row = new ObjectMapper().readTree(line);
            counts.merge(row.get("origin").asText(), row.get("count").asLong(), Math::max);
        }
        assertThat(lines).hasSize(4_349);
        assertThat(counts).hasSize(173).containsAllEntriesOf(Map.of("DFW", 269L, "ORD", 254L, "LAX", 202L));
        assertThat(Jars.entries(exports().resolve("word-count/target/word-count.jar")))
                .contains("resources/split.py", "input/forecast.csv")
                .noneMatch(entry -> entry.matches("org/apache/(storm|kafka)/.*|org/slf4j/.*|defaults.yaml"));
        assertThat(Jars.entries(exports().resolve("own/target/own.jar")))
                .contains("acme/Label.class", "lib/Twice.class", "suffix.txt");
        assertThat(exports().resolve("own/src/main/java/topologies/OwnTopology.java"))
                .content(UTF_8)
                .doesNotContain("own project");
    }

    @Test
    @Tag("long")
    @Timeout(value = 20, unit = TimeUnit.MINUTES)
    void theTestOfEverySamplePassesInAPlainBuild() throws Exception {
        exportSamples(name -> true);

        mavenPackage();

        assertThat(exports().resolve("worst-airports/target/local-run/worst-airports.jsonl"))
                .isNotEmptyFile();
        assertThat(exports().resolve("word-count/target/local-run/word-counts.jsonl"))
                .doesNotExist();
    }

    @Test
    @Tag("long")
    void ownCodeRunsOnRequestWithItsParametersAndSecrets() throws Exception {
        export(ownProject(), "--set", "least=3");

        mavenPackage("-Dlocal", "-Dset.prefix=b", "-Dset.out.folder=elsewhere");

        assertThat(Files.readAllLines(exports().resolve("own/target/local-run/elsewhere/labels.jsonl")))
                .containsExactlyInAnyOrder("{\"label\":\"b-6!6\"}", "{\"label\":\"b-6!8\"}");
    }

    @Test
    @Tag("long")
    void scriptsRunOnRequest() throws Exception {
        exportSamples("word-count"::equals);

        mavenPackage("-Dlocal");

        assertThat(exports().resolve("word-count/target/local-run/word-counts.jsonl"))
                .isNotEmptyFile();
    }

    @Test
    void noFileOfTheUsersIsReplaced() throws IOException {
        Path taken = Files.createDirectories(folder.resolve("taken"));
        Files.writeString(taken.resolve("pom.xml"), "mine");
        Path cloned = Files.createDirectories(folder.resolve("cloned"));
        Files.writeString(cloned.resolve(".gitignore"), "mine");

        CommandResult refused = isobar("export", SAMPLES.resolve("flight-delays"), "--maven", taken);
        CommandResult done = isobar("export", SAMPLES.resolve("flight-delays"), "--maven", cloned);

        assertThat(refused.status()).isOne();
        assertThat(refused.err()).contains("is not empty");
        assertThat(taken.toFile().list()).containsExactly("pom.xml");
        assertThat(taken.resolve("pom.xml")).hasContent("mine");
        assertThat(done.status()).isZero();
        assertThat(cloned.resolve(".gitignore")).hasContent("mine");
    }
}
