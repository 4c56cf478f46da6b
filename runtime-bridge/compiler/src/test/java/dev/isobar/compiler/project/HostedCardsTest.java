package dev.isobar.compiler.project;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.classes.FoundClass;
import dev.isobar.compiler.export.MavenExport;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.library.ApiJar;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.compiler.library.LibraryResolver.FetchPolicy;
import dev.isobar.compiler.skeleton.Skeleton;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.own.JavaKeyedStepType;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The user's own source, step, keyed step and sink, from their skeletons to a loaded topology. */
class HostedCardsTest {
    private static final String BY_HAND = """
            package x;
            import dev.isobar.api.*;
            import java.util.*;
            public class Total implements KeyedStep {
                private final Thread notSerializable = new Thread();
                public Total(String password) {}
                public List<String> key() { return List.of("n"); }
                public List<String> fields() { return List.of("n", "total"); }
                public void apply(Row row, Context context) {}
            }""";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void create() throws IOException {
        project = new TestProject(root);
    }

    private CheckedTopology total(String type, String key, String fields) throws IOException {
        project.write("src/main/java/x/Total.java", BY_HAND);
        return project.draw(
                "a: {type: %s, inputs: [{from: in}], properties: {class: x.Total, %s streams: [{fields: '%s'}], arguments: [{value: '${secret:pw}'}]}}"
                        .formatted(type, key, fields));
    }

    private static void start(CheckedTopology checked) throws IOException {
        for (CheckedComponent card : checked.components().values()) {
            for (Skeleton skeleton : Skeleton.of(checked, card).stream().toList()) {
                skeleton.create();
            }
        }
    }

    @Test
    void everySkeletonLoadsWhateverItsFieldsAreCalled() throws Exception {
        String fields = "{fields: 'class: long, row: string?, position: double?, split, out, task: long?, ready,"
                + " offered, current, values, a b, größe: timestamp, in\"\\, Input, Arrays, origin, offer'}";
        CheckedTopology checked = project.draw("""
                s1: {type: java-source, properties: {class: x.S1, finite: true, streams: [FIELDS]}}
                s2: {type: java-source, properties: {class: x.S2, positions: splits, streams: [FIELDS]}}
                s3: {type: java-source, properties: {class: x.S3, positions: none, streams: [FIELDS]}}
                step: {type: java-step, inputs: [{from: s1}, {from: s2}, {from: s3}], properties: {class: x.Each, streams: [FIELDS, {name: 'a "b" */', fields: n}]}}
                plain: {type: java-keyed-step, inputs: [{from: step}], properties: {class: x.Plain, streams: [FIELDS]}}
                timed: {type: java-keyed-step, inputs: [{from: s1}], properties: {class: x.Timed, key: [task, row], time: größe, streams: [{name: other, fields: n}]}}
                k1: {type: java-sink, inputs: [{from: timed, stream: late}, {from: timed, stream: other}], properties: {class: x.K1}}
                k2: {type: java-sink, inputs: [{from: plain}], properties: {class: x.K2, key: [position], transactional: true}}
                """.replace("FIELDS", fields));
        start(checked);

        assertThat(project.problems(checked)).isEmpty();
        assertThat(project.build(checked).jar()).exists();
    }

    @Test
    void aClassThatDiffersFromItsCardIsFoundBeforeUpload() {
        assertThatThrownBy(() -> project.build(total("java-keyed-step", "key: [n],", "n: long, sum: long")))
                .hasMessage("a: The class has the fields [n, total], and the drawing has [n, sum]");
        assertThatThrownBy(() -> project.build(total("java-keyed-step", "", "n: long, total: long")))
                .hasMessage("a: The class has the key [n], and the drawing has []");
    }

    @Test
    void aClassIsOfferedAsItsKindOfCardAndTellsItsStreams() throws Exception {
        assertThat(project.problems(total("java-step", "", "n: long")))
                .containsExactly("a: x.Total is no Step. Draw it as a Java keyed step");

        ComponentFinder finder = new ComponentFinder(project.code);
        assertThat(finder.find(project.folder)).map(FoundClass::type).containsExactly(JavaKeyedStepType.TYPE);
        CheckedTopology checked = total("java-keyed-step", "key: [n],", "n: long");
        assertThat(finder.declaredStreams(checked, checked.component("a").orElseThrow()))
                .map(row -> row.name() + " " + row.schema())
                .containsExactly("default n: long, total: object?");
    }

    @Test
    void aMavenExportCompilesWithNothingOfIsobarsButItsOwnSources() throws Exception {
        CheckedTopology checked = total("java-keyed-step", "key: [n],", "n: long, total: long");
        project.write(
                "src/main/java/x/Unused.java", "package x; abstract class Unused implements dev.isobar.api.Lookup {}");
        Path export = root.resolve("export");
        MavenExport.write(new TopologyCompiler(new Expressions(), project.code), checked, "2.8.3", export, stage -> {});

        String libraries = Pattern.compile(File.pathSeparator)
                .splitAsStream(System.getProperty("java.class.path"))
                .filter(path -> path.endsWith(".jar")
                        && !Path.of(path).getFileName().toString().startsWith("isobar"))
                .collect(joining(File.pathSeparator));
        try (Stream<Path> files = Files.walk(export.resolve("src/main/java"))) {
            String[] options = Stream.concat(
                            Stream.of(
                                    "-proc:none",
                                    "-encoding",
                                    "UTF-8",
                                    "-cp",
                                    libraries,
                                    "-d",
                                    root.resolve("out").toString()),
                            files.filter(Files::isRegularFile).map(Path::toString))
                    .toArray(String[]::new);
            assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, options))
                    .isZero();
        }
    }

    @Test
    void theProjectsCopyOfTheApiServesAnotherCompilerAndIsNeverPacked() throws Exception {
        Path source = project.write("src/main/java/x/Total.java", BY_HAND);
        ApiJar.provide(project.folder);
        String pom = Files.readString(project.folder.resolve("pom.xml"));
        ApiJar.provide(project.folder);

        assertThat(project.folder.resolve("pom.xml")).hasContent(pom).content().contains("/lib/isobar-api.jar<");
        Path jar = project.folder.resolve("lib/isobar-api.jar");
        String[] options = {
            "-cp", jar.toString(), "-sourcepath", "", "-d", root.resolve("out").toString(), source.toString()
        };
        assertThat(ToolProvider.findFirst("javac").orElseThrow().run(System.out, System.err, options))
                .isZero();
        Files.delete(jar);
        assertThat(project.code.libraries().resolve(project.folder, FetchPolicy.LOCAL_ONLY))
                .isEqualTo(Libraries.NONE);
    }
}
