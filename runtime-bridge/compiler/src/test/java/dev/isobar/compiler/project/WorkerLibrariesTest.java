package dev.isobar.compiler.project;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.process.ClassPaths;
import dev.isobar.compiler.Build;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.export.MavenExport;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.flux.FluxExport;
import dev.isobar.compiler.flux.FluxRelease;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.commons.lang3.StringUtils;
import org.apache.kafka.common.compress.Compression;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jars on a worker's class path, behind other versions of their libraries. */
class WorkerLibrariesTest {
    /** A commons-lang3 with a method, a service and a resource that the worker's lacks. */
    private static final Map<String, String> OWN_LANG = Map.of(
            "org/apache/commons/lang3/StringUtils.java",
            """
            package org.apache.commons.lang3;
            public class StringUtils implements java.io.Serializable, Runnable {
                public void run() {}
                public static String shout(String text) throws Exception {
                    Class<?> byName = Class.forName("org.apache.commons.lang3.StringUtils");
                    byte[] mark = byName.getResourceAsStream("/org/apache/commons/lang3/mark.txt").readAllBytes();
                    boolean served = java.util.ServiceLoader.load(Runnable.class).stream().anyMatch(one -> one.type() == StringUtils.class);
                    return byName == StringUtils.class && served ? text + new String(mark) : "another class";
                }
            }""",
            "org/apache/commons/lang3/mark.txt",
            "!",
            "META-INF/services/java.lang.Runnable",
            "  org.apache.commons.lang3.StringUtils");

    private static final String BY_NAME = """
            package x;
            public class ByName implements java.util.concurrent.Callable<Object> {
                public Object call() throws Exception {
                    return Class.forName("org.apache.commons.lang3.StringUtils").getMethod("shout", String.class).invoke(null, "hey");
                }
            }""";

    private static final String CALLER = """
            package x;
            import org.apache.commons.lang3.StringUtils;
            import org.apache.storm.utils.Utils;
            public class Caller implements java.util.concurrent.Callable<String> {
                interface Sent extends java.io.Serializable { String of(StringUtils utils) throws Exception; }
                public String call() throws Exception {
                    Sent sent = utils -> StringUtils.shout("org.apache.commons.lang3.StringUtils");
                    return Utils.javaDeserialize(Utils.javaSerialize(sent), Sent.class).of(null) + (1L << 40) + 0.5;
                }
            }""";

    private static final String CODECS = """
            import java.io.*; import java.nio.ByteBuffer; import org.apache.avro.*; import org.apache.avro.file.*; import org.apache.avro.generic.*;
            import org.apache.kafka.common.compress.Compression; import org.apache.kafka.common.utils.internals.*;
            public class Codecs implements java.util.concurrent.Callable<String> {
                public String call() throws Exception {
                    ByteBufferOutputStream packed = new ByteBufferOutputStream(100);
                    try (OutputStream out = Compression.zstd().build().wrapForOutput(packed, (byte) 2)) { out.write("kafka".getBytes()); }
                    InputStream in = Compression.zstd().build().wrapForInput(packed.buffer().flip(), (byte) 2, BufferSupplier.NO_CACHING);
                    return avro("bzip2") + " " + avro("zstandard") + " " + new String(in.readNBytes(5)) + " "
                            + Class.forName("com.github.luben.zstd.util.ZstdVersion").getField("VERSION").get(null);
                }
                static String avro(String codec) throws Exception {
                    ByteArrayOutputStream file = new ByteArrayOutputStream();
                    try (DataFileWriter<Object> out = new DataFileWriter<>(new GenericDatumWriter<>())) {
                        out.setCodec(CodecFactory.fromString(codec)).create(Schema.create(Schema.Type.STRING), file).append(codec);
                    }
                    return new DataFileStream<>(new ByteArrayInputStream(file.toByteArray()), new GenericDatumReader<>()).next().toString();
                }
            }""";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void makeProject() throws IOException {
        project = new TestProject(root);
    }

    private static Object call(String className, Path... afterStorm) throws Exception {
        List<URL> urls = new ArrayList<>();
        for (Path path :
                Stream.concat(TestProject.STORM.stream(), Stream.of(afterStorm)).toList()) {
            urls.add(path.toUri().toURL());
        }
        ClassLoader before = Thread.currentThread().getContextClassLoader();
        try (URLClassLoader worker =
                new URLClassLoader(urls.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
            Thread.currentThread().setContextClassLoader(worker);
            return ((Callable<?>) worker.loadClass(className).getConstructor().newInstance()).call();
        } finally {
            Thread.currentThread().setContextClassLoader(before);
        }
    }

    private CheckedTopology withOwnLang() throws IOException {
        project.code.libraries().addJar(project.folder, project.jar(root.resolve("lang.jar"), OWN_LANG));
        project.write("src/main/java/x/Caller.java", CALLER);
        project.write("src/main/java/x/ByName.java", BY_NAME);
        project.write("src/main/java/x/A.java", TestProject.bolt("A", ""));
        CheckedTopology checked = project.drawBolt("class: x.A");
        ConfigValue registered =
                new ConfigValue.Items(List.of(new ConfigValue.Text("org.apache.commons.lang3.StringUtils")));
        return Checker.check(
                checked.topology().withSettings(Settings.DEFAULT.with("topology.kryo.register", registered)),
                checked.bindings());
    }

    @Test
    void theUsersVersionOfALibraryWinsAndTheUsersTextStays() throws Exception {
        Path workers = ClassPaths.homeOf(StringUtils.class);
        Build build = project.build(withOwnLang());
        Path plain = Files.createDirectory(root.resolve("plain"));
        Javac.compile(
                "x.Caller",
                CALLER,
                Stream.concat(TestProject.STORM.stream(), Stream.of(root.resolve("lang.jar")))
                        .toList(),
                plain);

        assertThatThrownBy(() -> call("x.Caller", workers, plain, root.resolve("lang.jar")))
                .isInstanceOf(NoSuchMethodError.class);
        assertThat(call("x.Caller", workers, build.jar()))
                .isEqualTo("org.apache.commons.lang3.StringUtils!10995116277760.5")
                .isEqualTo(call("x.Caller", build.jar()));
        assertThat(call("x.ByName", build.jar())).isEqualTo("hey!");
        assertThat(build.config()).contains("\"relocated.org.apache.commons.lang3.StringUtils\"");
    }

    @Test
    void aFluxFileNamesNoClassThatTheExportedJarHasMoved() throws Exception {
        CheckedTopology lang = withOwnLang();
        project.write("src/main/java/x/S.java", """
                package x;
                import org.apache.storm.topology.*;
                public class S extends org.apache.storm.topology.base.BaseRichSpout {
                    public void open(java.util.Map<String, Object> config, org.apache.storm.task.TopologyContext context,
                            org.apache.storm.spout.SpoutOutputCollector out) {}
                    public void nextTuple() {}
                    public void declareOutputFields(OutputFieldsDeclarer streams) {}
                }""");
        Path file = project.write("own.topology.yaml", """
                isobar: 1
                config: {topology.kryo.register: [org.apache.commons.lang3.StringUtils]}
                components:
                  in: {type: java-spout, properties: {class: x.S}}
                """);
        CheckedTopology checked = Checker.check(TopologyFile.read(file).topology(), lang.bindings());
        assertThat(FluxExport.needsBuild(checked)).isFalse();

        FluxExport.Written written = new FluxExport(
                        checked, new TopologyCompiler(new Expressions(), project.code), new FluxRelease("2.8.3", false))
                .write("flux.yaml", stage -> {});

        assertThat(written.text()).contains("relocated.org.apache.commons.lang3.StringUtils");
    }

    @Test
    void aMavenExportRelocatesTheSameAndIsForTheChosenStorm() throws Exception {
        ProjectCode code = project.code.forWorkersOn(new WorkerJava(25, ""));
        CheckedTopology checked = withOwnLang();
        Path pom = project.folder.resolve("pom.xml");
        Files.writeString(
                pom, Files.readString(pom).replace("<properties>", "<properties><storm.version>2.4.0</storm.version>"));

        MavenExport.write(
                new TopologyCompiler(new Expressions(), code), checked, "3.1.0", root.resolve("out"), stage -> {});

        assertThat(Files.readString(root.resolve("out/pom.xml")).replaceAll("\\s", ""))
                .contains(
                        "<artifactId>storm-client</artifactId><version>3.1.0</version>",
                        "<storm.version>2.4.0</storm.version>",
                        "<maven.compiler.release>25</maven.compiler.release>",
                        "<shadedPattern>relocated.org.apache.commons.lang3.</shadedPattern>")
                .doesNotContain("bouncycastle");
    }

    @Test
    void avroAndKafkaCompressWhateverTheWorkerBrings() throws Exception {
        Path jar = project.build(project.draw("""
                file: {type: file-source, properties: {path: in.avro, format: avro, fields: [{name: n, type: long}]}}
                out: {type: kafka-sink, inputs: [{from: in}, {from: file}], properties: {topic: t}}
                """)).jar();
        Path otherCompress = project.jar(
                root.resolve("compress.jar"),
                Map.of(
                        "org/apache/commons/compress/compressors/bzip2/BZip2CompressorOutputStream.java",
                        "package org.apache.commons.compress.compressors.bzip2; public class BZip2CompressorOutputStream {}"));
        Path zstdOfStorm3 = Path.of("target/storm-3-worker/zstd-jni.jar");
        Path codecs = Files.createDirectory(root.resolve("codecs"));
        Javac.compile(
                "Codecs",
                CODECS,
                List.of(ClassPaths.homeOf(Schema.class), ClassPaths.homeOf(Compression.class)),
                codecs);

        assertThat(call("Codecs", otherCompress, zstdOfStorm3, jar, codecs))
                .isEqualTo("bzip2 zstandard kafka 1.5.7-11");
        assertThat(call("Codecs", jar, codecs))
                .asString()
                .startsWith("bzip2 zstandard kafka ")
                .doesNotEndWith("1.5.7-11");
    }
}
