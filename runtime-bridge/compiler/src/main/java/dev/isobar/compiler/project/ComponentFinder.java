package dev.isobar.compiler.project;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.compiler.classes.Construction;
import dev.isobar.compiler.classes.FoundClass;
import dev.isobar.compiler.generate.WorkerLocation;
import dev.isobar.compiler.jar.Loader;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.compiler.library.LibraryResolver.FetchPolicy;
import dev.isobar.compiler.library.StormEntries;
import dev.isobar.compiler.skeleton.BaseClasses;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Literals;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.ProjectLayout;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.storm.generated.StreamInfo;

/** Finds the spouts and bolts of a project and its libraries, and the streams that they declare. Every method blocks. */
public final class ComponentFinder {
    private static final String MAKER = "topologies.IsobarMaker";

    private final ProjectCode code;
    private final LastResult<List<FoundClass>> last = new LastResult<>();

    public ComponentFinder(ProjectCode code) {
        this.code = code;
    }

    /** In its sources and in the jars that its pom names. It runs none of their code, and fetches nothing. */
    public List<FoundClass> find(Path folder) throws IOException, InterruptedException {
        ProjectLayout project = new ProjectLayout(folder);
        Libraries libraries = code.libraries().resolve(project.folder(), FetchPolicy.LOCAL_ONLY);
        JavaSources sources = code.sources(project, Map.of(), libraries);
        if (sources.files().isEmpty() && libraries.named().isEmpty()) {
            return List.of();
        }
        return last.of(sources.version(), () -> {
            Map<String, String> homes = new TreeMap<>();
            StormEntries storm = new StormEntries(code.storm());
            for (Path jar : libraries.named()) {
                try (ZipFile zip = new ZipFile(jar.toFile())) {
                    zip.stream()
                            .map(ZipEntry::getName)
                            .filter(entry -> entry.endsWith(".class") && !storm.contains(entry))
                            .forEach(entry -> homes.put(className(entry), String.valueOf(jar.getFileName())));
                }
            }
            // The palette has these already, as the types that their libraries declare.
            code.catalog(folder, FetchPolicy.LOCAL_ONLY).added().forEach(type -> homes.remove(type.className()));
            sources.files()
                    .forEach(file ->
                            homes.put(className(project.java().relativize(file).toString()), FoundClass.THIS_PROJECT));
            return sources.analyze((index, errors) -> homes.entrySet().stream()
                    .filter(home -> Recipe.isClassName(home.getKey().replace('$', '.')))
                    .flatMap(home -> index.component(home.getKey(), home.getValue()).stream())
                    .toList());
        });
    }

    private static String className(String path) {
        return path.substring(0, path.lastIndexOf('.')).replaceAll("[/\\\\]", ".");
    }

    /**
     * Asks a Java card's class what it declares, in a JVM of its own. A card whose arguments are incomplete, or hold a
     * secret, is asked with none. A field keeps the type that the drawing gives it; any other is an object.
     */
    public List<OutputStreamRow> declaredStreams(CheckedTopology checked, CheckedComponent card)
            throws IOException, InterruptedException {
        ProjectLayout project = new ProjectLayout(checked.bindings().project());
        Libraries libraries = code.loadableLibraries(project);
        Inspection own = code.inspect(checked, WorkerLocation.HERE, FetchPolicy.LOCAL_ONLY);
        Optional<Construction> construction = Optional.ofNullable(
                        own.constructions().get(card.id()))
                .filter(unused -> card.values().secrets().findAny().isEmpty());
        String className = card.values().text(Recipe.CLASS).strip();
        if (!Recipe.isClassName(className)) {
            throw new IOException("Name the class first");
        }
        try (TempFolder scratch = new TempFolder()) {
            Path classes = Files.createDirectory(scratch.folder().resolve("classes"));
            JavaSources sources = code.sources(project, BaseClasses.of(checked).texts(), libraries);
            sources.compile(classes);
            List<Path> classPath = Stream.concat(sources.classPath().stream(), Stream.of(classes, project.resources()))
                    .toList();
            if (construction.isPresent()) {
                String body = construction.get().body().write(Literals.CONSTANT);
                String java =
                        "package topologies; public class IsobarMaker { public static Object make() {" + body + "} }";
                Javac.compile(MAKER, java, classPath, code.workerJava().usable(), classes);
            }
            Map<String, StreamInfo> declared =
                    Loader.streams(construction.isPresent() ? MAKER : className, construction.isPresent(), classPath);
            // With no streams listed, a card has only those that its host adds.
            List<String> ofHost = card.type()
                    .streams(card.type()
                            .listedStreams()
                            .map(table -> card.values().with(Map.of(table, new Value.Rows(List.of()))))
                            .orElse(card.values()));
            return declared.entrySet().stream()
                    .filter(stream -> !ofHost.contains(stream.getKey()))
                    .map(stream -> row(card, stream.getKey(), stream.getValue()))
                    .sorted(Comparator.comparing(
                                    (OutputStreamRow row) -> !row.name().equals(ComponentType.DEFAULT_STREAM))
                            .thenComparing(OutputStreamRow::name))
                    .toList();
        }
    }

    private static OutputStreamRow row(CheckedComponent card, String stream, StreamInfo declared) {
        Schema drawn = card.output(stream).orElse(Schema.EMPTY);
        List<Field> fields = declared.get_output_fields().stream()
                .map(name -> drawn.field(name).orElse(new Field(name, Type.OBJECT, true)))
                .toList();
        return new OutputStreamRow(stream, new Schema(fields), declared.is_direct());
    }
}
