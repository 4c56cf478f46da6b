package dev.isobar.compiler.project;

import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import dev.isobar.compiler.classes.ClassIndex;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.model.Place;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.ProjectLayout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;

/**
 * A project's Java, with what it compiles against.
 *
 * @param generated files to take in place of those on disk
 */
record JavaSources(List<Path> files, Map<Path, String> generated, List<Path> classPath) {
    /** Takes the classes that javac can see, and the errors in the sources. */
    interface Analysis<T> {
        T from(ClassIndex index, List<Problem> errors) throws IOException;
    }

    static JavaSources of(ProjectLayout project, Map<Path, String> generated, List<Path> storm, Libraries libraries)
            throws IOException {
        Map<Path, String> java = new HashMap<>(generated);
        java.keySet().removeIf(file -> !isSource(file));
        return new JavaSources(
                project.filesIn(project.java()).stream()
                        .filter(file -> isSource(file) && !java.containsKey(file))
                        .toList(),
                java,
                Stream.of(storm, List.of(TopologyJar.api()), libraries.visible())
                        .flatMap(List::stream)
                        .toList());
    }

    private static boolean isSource(Path file) {
        // Workers have a plain class path.
        return file.toString().endsWith(".java") && !file.endsWith("module-info.java");
    }

    /** Equal for as long as nothing that javac reads has changed. */
    List<Object> version() throws IOException {
        return List.of(FileVersion.of(files), generated, FileVersion.of(classPath));
    }

    <T> T analyze(Analysis<T> analysis) throws IOException {
        try (Javac javac = new Javac(classPath)) {
            Map<JavaFileObject, Path> sources = sources(javac);
            List<JavaFileObject> units = new ArrayList<>(sources.keySet());
            units.add(Javac.source("Nothing", ""));
            JavacTask task = javac.task(units);
            task.analyze();
            return analysis.from(new ClassIndex(task.getElements(), task.getTypes()), errors(javac, sources));
        }
    }

    /** Writes its classes to {@code output}. */
    void compile(Path output) throws IOException {
        try (Javac javac = new Javac(classPath)) {
            Map<JavaFileObject, Path> sources = sources(javac);
            if (!sources.isEmpty()) {
                javac.compile(List.copyOf(sources.keySet()), output);
                BuildProblems.throwIfAny(errors(javac, sources));
            }
        }
    }

    private Map<JavaFileObject, Path> sources(Javac javac) {
        Map<JavaFileObject, Path> sources = new LinkedHashMap<>();
        files.forEach(file -> sources.put(javac.source(file), file));
        generated.forEach((file, text) -> sources.put(Javac.source(file, text), file));
        return sources;
    }

    private static List<Problem> errors(Javac javac, Map<JavaFileObject, Path> sources) {
        return javac.errors().stream()
                .map(error -> {
                    Path file = sources.get(error.getSource());
                    return Problem.error(
                            file == null
                                    ? new Place.Whole()
                                    : new Place.InFile(file, (int) Math.max(1, error.getLineNumber())),
                            error.getMessage(Locale.ROOT)
                                    .lines()
                                    .map(line -> line.strip().replaceAll(" +", " "))
                                    .collect(joining("; ")));
                })
                .toList();
    }
}
