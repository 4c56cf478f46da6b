package dev.isobar.compiler.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Row;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import dev.isobar.compiler.TopologyCompiler;
import dev.isobar.compiler.expression.Expressions;
import dev.isobar.compiler.generate.GeneratedSource;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.project.ProjectCode;
import dev.isobar.compiler.verify.Verifier;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.TopologyFile;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.storm.utils.Utils;

/** Takes drawings through the checker, the generator and javac, and loads the results here. */
final class Builds implements Closeable {
    /**
     * All the builds of one drawing.
     *
     * @param generated the records of each of its generators
     */
    record Editions(
            Drawing drawing, Map<Edition, CompiledDrawing> builds, Map<String, List<Topic.Message>> generated) {}

    private final Path project;
    private final Expressions expressions = new Expressions();
    private final Map<String, Object> defaults = Utils.readDefaultConfig();
    private final TopologyCompiler compiler;
    private final Javac javac;
    private final Path classes;
    private final URLClassLoader loader;
    private final Map<Long, Editions> made = new HashMap<>();

    Builds(Path project) throws IOException {
        List<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .toList();
        this.project = project;
        this.compiler = new TopologyCompiler(expressions, ProjectCode.ofThisUser(classPath));
        this.javac = new Javac(classPath);
        this.classes = Files.createDirectories(project.resolve("classes"));
        this.loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}, Builds.class.getClassLoader());
    }

    Editions of(long seed) throws Exception {
        if (!made.containsKey(seed)) {
            made.put(seed, build(RandomDrawing.of(seed)));
        }
        return made.get(seed);
    }

    private Editions build(Drawing drawing) throws Exception {
        Map<Edition, GeneratedSource> sources = new HashMap<>();
        for (Edition edition : Stream.concat(Edition.GOOD.stream(), Stream.of(Edition.BAD, Edition.FAULTY))
                .toList()) {
            sources.put(
                    edition,
                    generate("drawing-" + drawing.seed() + "-edition-" + sources.size(), drawing.text(edition)));
        }
        javac.compile(
                sources.values().stream()
                        .map(source -> Javac.source(source.className(), source.text()))
                        .toList(),
                classes);
        assertThat(javac.errors()).isEmpty();
        Map<Edition, CompiledDrawing> builds = new HashMap<>();
        for (Map.Entry<Edition, GeneratedSource> source : sources.entrySet()) {
            builds.put(
                    source.getKey(),
                    new CompiledDrawing(
                            drawing,
                            source.getKey(),
                            loader.loadClass(source.getValue().className()),
                            defaults));
        }
        Map<String, List<Topic.Message>> generated = new HashMap<>();
        GeneratedSource first = sources.get(Edition.FIRST);
        for (Card card : drawing.sources()
                .filter(card -> card.type().equals("generator"))
                .toList()) {
            Method factory = loader.loadClass(first.className())
                    .getDeclaredMethod(first.factories().get(card.name()));
            factory.setAccessible(true);
            generated.put(card.name(), readAll(card.name(), (Source) factory.invoke(null)));
        }
        return new Editions(drawing, builds, generated);
    }

    private GeneratedSource generate(String name, String text) throws IOException, InterruptedException {
        Path file = Files.writeString(project.resolve(name + ".topology.yaml"), text);
        CheckedTopology checked = new Verifier(expressions)
                .verify(
                        TopologyFile.read(file).topology(),
                        new Bindings(project, project, Map.of()),
                        WorkerLocation.HERE);
        assertThat(checked.problems()).as(text).noneMatch(Problem::isError);
        return compiler.generate(checked, WorkerLocation.HERE);
    }

    private static List<Topic.Message> readAll(String name, Source generator) throws IOException {
        List<Topic.Message> messages = new ArrayList<>();
        try (Source.Records records = generator.open(Task.alone("batch"), Source.Start.CLEAN)) {
            for (Optional<Source.Item> item = records.next(); item.isPresent(); item = records.next()) {
                if (item.get() instanceof Source.Good good) {
                    Values values = Values.of(new Row(generator.fields(), good.values()));
                    messages.add(new Topic.Message(
                            good.position(),
                            0,
                            true,
                            values.with(Values.SPLIT, name)
                                    .with(Values.LINE, good.origin().line())));
                }
            }
        }
        return messages;
    }

    @Override
    public void close() throws IOException {
        javac.close();
        loader.close();
    }
}
