package dev.isobar.app.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.isobar.api.process.NewestClass;
import dev.isobar.app.Main;
import dev.isobar.compiler.library.LibraryResolver;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Isobar on a JDK 25, with the launcher's options, and a project that needs that Java. */
class Java25Test {
    private static final String VARIABLE = "JAVA_HOME_25";

    private static final String DRAWING = """
            isobar: 1
            components:
              in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}
              big: {type: filter, inputs: [{from: in}], properties: {condition: 'n * 2 > 2'}}
              label:
                type: java-bolt
                inputs: [{from: big}]
                properties: {class: acme.Label, streams: [{name: default, fields: "label: string"}]}
              out: {type: file-sink, inputs: [{from: label}], properties: {path: labels.jsonl}}
            """;

    private static final String LIBRARY = """
            package lib;
            public class Pairs {
                public static Object of(long n) {
                    return java.util.stream.Stream.of(n, n).gather(java.util.stream.Gatherers.windowFixed(2)).toList().getFirst();
                }
            }""";

    private static final String BOLT = """
            package acme;
            import module java.base;
            import org.apache.storm.topology.*;
            import org.apache.storm.tuple.*;
            public class Label extends org.apache.storm.topology.base.BaseBasicBolt {
                public void execute(Tuple tuple, BasicOutputCollector out) {
                    Object pair = lib.Pairs.of(tuple.getLongByField("n"));
                    out.emit(new Values(switch (pair) { case List<?> _ -> "pair " + pair; default -> "other"; }));
                }
                public void declareOutputFields(OutputFieldsDeclarer declarer) { declarer.declare(new Fields("label")); }
            }""";

    @TempDir
    static Path folder;

    private static Path jdk;
    private static Path project;

    private record Ended(int status, String out, String err) {}

    @BeforeAll
    static void makeProject() throws Exception {
        Optional<Path> found = findJdk();
        assumeTrue(found.isPresent(), "There is no JDK 25. Set " + VARIABLE + " to one");
        jdk = found.get();
        project = folder.resolve("my project");
        write("my project/labels.topology.yaml", DRAWING);
        write("my project/in.csv", "n\n1\n2\n3\n");
        write("my project/src/main/java/acme/Label.java", BOLT);
        write("my project/tests/labels/pairs.json", """
                {"isobar": 1, "inputs": {"in": [{"n": 1}, {"n": 7}]},
                 "outputs": [{"component": "out", "tuples": [{"label": "pair [7, 7]"}]}]}""");
        write("Pairs.java", LIBRARY);
        assertThat(run("javac", List.of("-J-XX:TieredStopAtLevel=1", "-d", "classes", "Pairs.java"))
                        .err())
                .isEmpty();
        assertThat(run("jar", List.of("cf", "pairs.jar", "-C", "classes", ".")).err())
                .isEmpty();
        new LibraryResolver().addJar(project, folder.resolve("pairs.jar"));
    }

    private static Optional<Path> findJdk() {
        Stream<Path> usual = Stream.of("/usr/lib/jvm", "/Library/Java/JavaVirtualMachines")
                .flatMap(parent ->
                        Stream.ofNullable(new File(parent).listFiles()).flatMap(Stream::of))
                .filter(home -> home.getName().matches("\\D*25(\\D.*)?"))
                .flatMap(home -> Stream.of(home.toPath(), home.toPath().resolve("Contents/Home")))
                .filter(home -> Files.isExecutable(home.resolve("bin/javac")));
        return Optional.ofNullable(System.getenv(VARIABLE)).map(Path::of).or(usual::findFirst);
    }

    private static void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text);
    }

    private static Ended run(String tool, List<String> arguments) throws Exception {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        ProcessBuilder command = new ProcessBuilder(
                        Stream.concat(Stream.of(jdk.resolve("bin").resolve(tool).toString()), arguments.stream())
                                .toList())
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        command.environment().put("ISOBAR_HOME", folder.resolve("home").toString());
        Process process = command.start();
        try {
            return new Ended(process.waitFor(), Files.readString(out), Files.readString(err));
        } finally {
            process.destroyForcibly();
        }
    }

    private static Ended isobar(List<String> options, String... arguments) throws Exception {
        return run(
                "java",
                Stream.of(
                                options.stream(),
                                Files.readAllLines(Path.of("src/main/launcher/java.args")).stream()
                                        .filter(line -> line.matches("-[-DX].*")),
                                Stream.of("-cp", System.getProperty("java.class.path"), Main.class.getName()),
                                Stream.of(arguments))
                        .flatMap(words -> words)
                        .toList());
    }

    private static Ended isobar(String... arguments) throws Exception {
        return isobar(List.of(), arguments);
    }

    @Test
    @Tag("long")
    void theProjectPreviewsAndRunsWithNoWarningOfTheJvms() throws Exception {
        Ended preview = isobar("test", "my project");
        Ended run = isobar("run", "my project", "--until-done");

        assertThat(preview.status()).as(preview.toString()).isZero();
        assertThat(preview.out()).contains("pairs");
        assertThat(run.status()).as(run.err()).isZero();
        assertThat(Files.readAllLines(project.resolve("labels.jsonl")))
                .containsExactlyInAnyOrder("{\"label\":\"pair [2, 2]\"}", "{\"label\":\"pair [3, 3]\"}");
        assertThat(preview + " " + run).doesNotContain("WARNING");
    }

    @Test
    void anExportIsRefusedForStorm2AndCompiledForStorm3() throws Exception {
        Ended forStorm2 = isobar("export", "my project", "--jar", "labels.jar");
        Ended forStorm3 = isobar("export", "my project", "--jar", "labels.jar", "--storm", "3.1.0");

        assertThat(forStorm2.status()).isEqualTo(1);
        assertThat(forStorm2.err())
                .contains("The library pairs.jar needs Java 25. The export is for Storm 2.", "on Java 17");
        assertThat(forStorm3.err()).contains("It is for Storm 3.1.0 on Java 25.");
        assertThat(NewestClass.in(folder.resolve("labels.jar")))
                .map(NewestClass::java)
                .contains(25);
    }

    @Test
    void codeThatNeedsNoNewerJavaIsExportedForJava17() throws Exception {
        Ended export = isobar(
                "export", Path.of("../samples/flight-delays").toAbsolutePath().toString(), "--jar", "flights.jar");

        assertThat(export.status()).as(export.err()).isZero();
        assertThat(NewestClass.in(folder.resolve("flights.jar")))
                .map(NewestClass::java)
                .contains(17);
    }

    @Test
    void anOlderIsobarSaysWhatItNeeds() {
        assumeTrue(Runtime.version().feature() < 25, "The tests themselves run on Java 25");

        CommandResult check = CommandResult.isobar("check", project);

        assertThat(check.status()).isEqualTo(1);
        assertThat(check.out()).contains("The library pairs.jar needs Java 25. Isobar runs on Java", "an installer");
    }

    @Test
    void anotherJdksClassArchiveLeavesStandardOutputAlone() throws Exception {
        Path archive = Path.of(System.getProperty("java.home"), "lib/server/classes.jsa");

        assertThat(isobar(List.of("-XX:SharedArchiveFile=" + archive), "--version")
                        .out()
                        .lines())
                .singleElement()
                .asString()
                .startsWithIgnoringCase("isobar");
    }
}
