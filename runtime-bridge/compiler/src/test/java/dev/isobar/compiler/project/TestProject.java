package dev.isobar.compiler.project;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.process.SearchPath;
import dev.isobar.compiler.Build;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.library.LibraryResolver;
import dev.isobar.compiler.library.LibraryResolver.FetchPolicy;
import dev.isobar.compiler.library.MavenSettings;
import dev.isobar.compiler.script.ScriptTools;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.TopologyFile;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** A project on disk, with a Maven repository and a settings.xml of its own. */
final class TestProject {
    /** As on a worker, which has none of the components or their libraries. */
    static final List<Path> STORM = Pattern.compile(File.pathSeparator)
            .splitAsStream(System.getProperty("java.class.path"))
            .filter(
                    path -> path.matches(
                            ".*[/\\\\](storm-|kryo|objenesis|minlog|reflectasm|asm|slf4j-api|metrics-|log4j-api|snakeyaml)[^/\\\\]*"))
            .map(Path::of)
            .toList();

    static final String IMPORTS =
            "import java.util.*; import org.apache.storm.task.*; import org.apache.storm.topology.*;"
                    + " import org.apache.storm.topology.base.*; import org.apache.storm.tuple.*;";

    final Path folder;
    final Path repository;
    final Path fetched;
    final ProjectCode code;
    private final Path root;

    TestProject(Path root) throws IOException {
        this(root, ScriptTools.ofThisMachine());
    }

    TestProject(Path root, ScriptTools tools) throws IOException {
        this.root = root;
        folder = Files.createDirectories(root.resolve("my project"));
        repository = root.resolve("repository");
        fetched = root.resolve("fetched");
        Path settings = Files.writeString(root.resolve("settings.xml"), """
                <settings>
                  <localRepository>%s</localRepository>
                  <mirrors><mirror><id>disk</id><mirrorOf>*</mirrorOf><url>%s</url></mirror></mirrors>
                </settings>
                """.formatted(fetched, repository.toUri()));
        code = new ProjectCode(
                STORM, new LibraryResolver(new MavenSettings(settings, new SearchPath(List.of()), Map.of())), tools);
        write("in.csv", "n\n1\n");
    }

    /** A bolt that declares the field n. */
    static String bolt(String name, String members) {
        return "package x; " + IMPORTS + " public class " + name + " extends BaseBasicBolt {\n" + members
                + "\npublic void execute(Tuple t, BasicOutputCollector c) {}"
                + " public void declareOutputFields(OutputFieldsDeclarer d) { d.declare(new Fields(\"n\")); } }";
    }

    Path write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        return Files.writeString(folder.resolve(file), text);
    }

    /** The components follow a file source named in, of the long n. */
    CheckedTopology draw(String components) throws IOException {
        Path file = write(
                "a.topology.yaml",
                "isobar: 1\ncomponents:\n  in: {type: file-source, properties: {path: in.csv, fields: [{name: n, type: long}]}}\n"
                        + components.indent(2));
        CheckedTopology checked = Checker.check(TopologyFile.read(file).topology(), Bindings.defaults(folder));
        assertThat(checked.problems()).noneMatch(Problem::isError);
        return checked;
    }

    CheckedTopology drawBolt(String properties) throws IOException {
        return draw("a: {type: java-bolt, inputs: [{from: in}], properties: {" + properties + "}}");
    }

    List<String> problems(CheckedTopology checked) throws InterruptedException {
        return code.inspect(checked, WorkerLocation.HERE, FetchPolicy.LOCAL_ONLY).problems().stream()
                .map(Problem::sentence)
                .toList();
    }

    Build build(CheckedTopology checked) throws IOException, InterruptedException {
        return new TopologyCompiler(new Expressions(), code)
                .build(checked, WorkerLocation.HERE, Files.createTempDirectory(root, "build"), stage -> {});
    }

    /** A jar of these files, with each {@code .java} among them compiled. */
    Path jar(Path jar, Map<String, String> files) throws IOException {
        Path classes = Files.createTempDirectory(root, "classes");
        for (Map.Entry<String, String> file : files.entrySet()) {
            if (file.getKey().endsWith(".java")) {
                Javac.compile(file.getKey().replace(".java", ""), file.getValue(), STORM, classes);
            } else {
                Files.createDirectories(classes.resolve(file.getKey()).getParent());
                Files.writeString(classes.resolve(file.getKey()), file.getValue());
            }
        }
        Files.createDirectories(jar.getParent());
        assertThat(java.util.spi.ToolProvider.findFirst("jar")
                        .orElseThrow()
                        .run(System.out, System.err, "cf", jar.toString(), "-C", classes.toString(), "."))
                .isZero();
        return jar;
    }

    /** Puts {@code acme:NAME:1} in the repository. */
    void publish(String name, String dependencies, Map<String, String> files) throws IOException {
        Path jar = jar(repository.resolve("acme/%1$s/1/%1$s-1.jar".formatted(name)), files);
        Files.writeString(
                jar.resolveSibling(name + "-1.pom"),
                "<project><modelVersion>4.0.0</modelVersion><groupId>acme</groupId><artifactId>%s</artifactId><version>1</version><dependencies>%s</dependencies></project>"
                        .formatted(name, dependencies));
    }
}
