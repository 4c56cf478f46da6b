package dev.isobar.compiler.javac;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.util.JavacTask;
import java.io.Closeable;
import java.io.IOException;
import java.io.StringWriter;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles for Java 17 unless told otherwise, against a given class path alone, and runs no annotation processor. */
public final class Javac implements Closeable {
    /** What every worker has. Expressions are written in it, so that a drawing means the same on any JDK. */
    public static final int BASE_RELEASE = 17;

    private static final List<String> OPTIONS = List.of(
            "-proc:none",
            "-g",
            // Also makes javac read the names of parameters from class files.
            "-parameters",
            "-nowarn",
            "-Xmaxerrs",
            "100000",
            // One faulty expression must not hide another, and every operand must keep its place in the text.
            "-XDshould-stop.ifError=FLOW",
            "-XDallowStringFolding=false");

    private final JavaCompiler compiler =
            requireNonNull(ToolProvider.getSystemJavaCompiler(), "Isobar needs a JDK, and this Java has no compiler");
    private final StandardJavaFileManager files = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
    private final DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
    private final List<String> options;

    public Javac(List<Path> classPath) throws IOException {
        this(classPath, BASE_RELEASE);
    }

    public Javac(List<Path> classPath, int release) throws IOException {
        options = Stream.concat(Stream.of("--release", String.valueOf(release)), OPTIONS.stream())
                .toList();
        files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
        files.setLocationFromPaths(StandardLocation.SOURCE_PATH, List.of());
        // Even with -proc:none, javac would start any plugin that it finds on the class path.
        files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, List.of());
    }

    /** Compiles one class into {@code output}. */
    public static void compile(String className, String java, List<Path> classPath, Path output) throws IOException {
        compile(className, java, classPath, BASE_RELEASE, output);
    }

    public static void compile(String className, String java, List<Path> classPath, int release, Path output)
            throws IOException {
        try (Javac javac = new Javac(classPath, release)) {
            if (!javac.compile(List.of(source(className, java)), output)) {
                throw new IOException(javac.errors().stream()
                        .map(error -> "Line " + error.getLineNumber() + ": " + error.getMessage(Locale.ROOT))
                        .collect(joining("\n", "The generated Java does not compile.\n", "")));
            }
        }
    }

    /** Returns whether there were no errors. */
    public boolean compile(List<JavaFileObject> sources, Path output) throws IOException {
        files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(output));
        return task(sources).call();
    }

    public JavaFileObject source(Path file) {
        return files.getJavaFileObjects(file).iterator().next();
    }

    /** A file whose text, such as unsaved edits, replaces what is on disk. */
    public static JavaFileObject source(Path file, String java) {
        return source(file.toUri(), java);
    }

    public static JavaFileObject source(String className, String java) {
        return source(URI.create("memory:///" + className.replace('.', '/') + ".java"), java);
    }

    private static JavaFileObject source(URI name, String java) {
        return new SimpleJavaFileObject(name, JavaFileObject.Kind.SOURCE) {
            @Override
            public CharSequence getCharContent(boolean ignoreEncodingErrors) {
                return java;
            }
        };
    }

    public JavacTask task(List<JavaFileObject> sources) {
        return (JavacTask) compiler.getTask(new StringWriter(), files, diagnostics, options, null, sources);
    }

    /**
     * Types a task's trees, and returns whether it got to their end. Javac can crash on the trees that it makes of
     * code with syntax errors. Those errors are then all that there is to say.
     */
    public boolean analyze(JavacTask task) throws IOException {
        try {
            task.analyze();
            return true;
        } catch (IllegalStateException crash) {
            if (errors().isEmpty()) {
                throw crash;
            }
            return false;
        }
    }

    /** The errors of all tasks so far. */
    public List<Diagnostic<? extends JavaFileObject>> errors() {
        return diagnostics.getDiagnostics().stream()
                .filter(found -> found.getKind() == Diagnostic.Kind.ERROR)
                .toList();
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
