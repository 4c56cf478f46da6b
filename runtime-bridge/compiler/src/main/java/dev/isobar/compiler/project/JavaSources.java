package dev.isobar.compiler.project;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.isobar.compiler.classes.ClassIndex;
import dev.isobar.compiler.jar.TopologyJar;
import dev.isobar.compiler.jar.WorkerLibrary;
import dev.isobar.compiler.javac.CodeError;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.compiler.javac.TypedUnit;
import dev.isobar.compiler.library.Libraries;
import dev.isobar.compiler.library.Pom;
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
import java.util.Optional;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/**
 * A project's Java, with what it compiles against.
 *
 * @param generated files to take in place of those on disk
 */
record JavaSources(
        ProjectLayout project,
        List<Path> files,
        Map<Path, String> generated,
        List<Path> classPath,
        WorkerJava workerJava) {
    /** Takes the classes that javac can see, and the errors in the sources. */
    interface Analysis<T> {
        T from(ClassIndex index, List<Problem> errors) throws IOException;
    }

    static JavaSources of(
            ProjectLayout project,
            Map<Path, String> generated,
            List<Path> storm,
            Libraries libraries,
            WorkerJava workerJava)
            throws IOException {
        Map<Path, String> java = new HashMap<>(generated);
        java.keySet().removeIf(file -> !isSource(file));
        return new JavaSources(
                project,
                project.filesIn(project.java()).stream()
                        .filter(file -> isSource(file) && !java.containsKey(file))
                        .toList(),
                java,
                WorkerLibrary.classPath(
                        storm,
                        Stream.concat(Stream.of(TopologyJar.api()), libraries.visible().stream())
                                .toList()),
                workerJava);
    }

    private static boolean isSource(Path file) {
        // Workers have a plain class path.
        return file.toString().endsWith(".java") && !file.endsWith("module-info.java");
    }

    /** Equal for as long as nothing that javac reads has changed. */
    List<Object> version() throws IOException {
        return List.of(
                FileVersion.of(files), generated, FileVersion.of(classPath), workerJava, Pom.of(project.folder()));
    }

    <T> T analyze(Analysis<T> analysis) throws IOException {
        try (Javac javac = new Javac(classPath, workerJava.usable())) {
            Map<JavaFileObject, Path> sources = sources(javac);
            List<JavaFileObject> units = new ArrayList<>(sources.keySet());
            units.add(Javac.source("Nothing", ""));
            JavacTask task = javac.task(units);
            javac.analyze(task);
            return analysis.from(new ClassIndex(task.getElements(), task.getTypes()), errors(javac, sources));
        }
    }

    List<CodeError> errorsIn(Path file) throws IOException {
        try (Javac javac = new Javac(classPath, workerJava.usable())) {
            Map<JavaFileObject, Path> sources = sources(javac);
            if (!sources.containsValue(file)) {
                return List.of();
            }
            javac.analyze(javac.task(List.copyOf(sources.keySet())));
            List<CodeError> errors = new ArrayList<>();
            for (Diagnostic<? extends JavaFileObject> error : javac.errors()) {
                if (file.equals(sources.get(error.getSource()))) {
                    errors.add(new CodeError(TextRange.of(error), message(javac, error, errors.isEmpty())));
                }
            }
            return errors;
        }
    }

    /** The file must be among the {@link #generated}. */
    <T> Optional<T> ask(Path file, Function<TypedUnit, Optional<T>> question) throws IOException {
        try (Javac javac = new Javac(classPath, workerJava.usable())) {
            Map<JavaFileObject, Path> sources = sources(javac);
            String text = generated.get(file);
            if (text == null) {
                return Optional.empty();
            }
            JavacTask task = javac.task(List.copyOf(sources.keySet()));
            List<CompilationUnitTree> units = new ArrayList<>();
            task.parse().forEach(units::add);
            if (!javac.analyze(task)) {
                return Optional.empty();
            }
            CompilationUnitTree unit = units.get(List.copyOf(sources.values()).indexOf(file));
            return question.apply(new TypedUnit(task, unit, text, 0, units, classPath, UnaryOperator.identity()));
        }
    }

    /** Writes its classes to {@code output}. */
    void compile(Path output) throws IOException {
        try (Javac javac = new Javac(classPath, workerJava.usable())) {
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

    private List<Problem> errors(Javac javac, Map<JavaFileObject, Path> sources) throws IOException {
        List<Problem> errors = new ArrayList<>();
        for (Diagnostic<? extends JavaFileObject> error : javac.errors()) {
            Path file = sources.get(error.getSource());
            errors.add(Problem.error(
                    file == null ? new Place.Whole() : new Place.InFile(file, (int) Math.max(1, error.getLineNumber())),
                    message(javac, error, errors.isEmpty())));
        }
        return List.copyOf(errors);
    }

    /** The first error also says which Java the code is compiled for, where that may be the cause. */
    private String message(Javac javac, Diagnostic<?> error, boolean isFirst) throws IOException {
        String message = error.getMessage(Locale.ROOT)
                .lines()
                .map(line -> line.strip().replaceAll(" +", " "))
                // Isobar passes javac no options of the user's.
                .filter(line -> !line.startsWith("(use -"))
                .collect(joining("; "));
        String cause = isFirst
                ? JavaReleases.behind(javac.errors().stream().map(Diagnostic::getCode), project, workerJava)
                : "";
        return cause.isEmpty() ? message : message + ". " + cause;
    }
}
