package dev.isobar.compiler.script;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.process.SearchPath;
import dev.isobar.compiler.javac.TempFolder;
import dev.isobar.model.Place;
import dev.isobar.model.check.Problem;
import dev.isobar.model.own.ScriptLanguage;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The interpreters and compilers on this machine. */
public final class ScriptTools {
    private static final int TIMEOUT_SECONDS = 120;
    private static final String CSHARP_COMPILER = "mcs";
    private static final Pattern CSHARP_MAIN = Pattern.compile("\\bstatic\\s+\\w+\\s+Main\\s*\\(");
    private static final Pattern CSHARP_ERROR = Pattern.compile("(?m)^(.+\\.cs)\\((\\d+),\\d+\\+?\\): error (.*)");
    private static final Pattern SYNTAX_ERROR = Pattern.compile("(?s)^[^\\n]*:(\\d+)\\R.*?(\\w+Error: [^\\r\\n]*)");

    /** Prints an error in the form that Node does. */
    private static final String PYTHON_CHECK = """
            import ast, sys
            try: ast.parse(open(sys.argv[1], 'rb').read())
            except SyntaxError as e: sys.exit(':%d\\nSyntaxError: %s' % (e.lineno or 1, e.msg))
            """;

    private final SearchPath searchPath;

    public ScriptTools(SearchPath searchPath) {
        this.searchPath = searchPath;
    }

    /** With the PATH that the sandbox's workers get. */
    public static ScriptTools ofThisMachine() {
        return new ScriptTools(SearchPath.ofThisMachine());
    }

    /** A program by its name, or by its absolute path. */
    public Optional<Path> find(String program) {
        return searchPath.find(program);
    }

    /**
     * The errors that show without running the script. C# is compiled, to a file beside the script's path under {@code output}.
     *
     * @param generated files to take in place of those on disk
     */
    public List<Problem> check(Path resources, String script, Map<Path, String> generated, Path output)
            throws IOException, InterruptedException {
        ScriptLanguage language = ScriptLanguage.of(script).orElseThrow();
        Path file = resources.resolve(script);
        try (TempFolder temporary = new TempFolder()) {
            Path scratch = temporary.folder();
            if (language == ScriptLanguage.CSHARP) {
                return compile(file, generated, output.resolve(language.runnable(script)), scratch);
            }
            Optional<Path> interpreter = find(language.interpreter());
            if (interpreter.isEmpty()) {
                return List.of();
            }
            List<String> command = new ArrayList<>(List.of(interpreter.get().toString()));
            if (language == ScriptLanguage.PYTHON) {
                Path checker = Files.writeString(scratch.resolve("check.py"), PYTHON_CHECK);
                command.addAll(List.of("-I", checker.toString()));
            } else {
                command.add("--check");
            }
            Path unsaved = scratch.resolve("unsaved" + language.extension());
            Path source = generated.containsKey(file) ? Files.writeString(unsaved, generated.get(file)) : file;
            command.add(source.toString());
            return failure(command, scratch).stream()
                    .flatMap(said -> SYNTAX_ERROR.matcher(said).results())
                    .map(error ->
                            Problem.error(new Place.InFile(file, Integer.parseInt(error.group(1))), error.group(2)))
                    .toList();
        }
    }

    /** Compiles the script with each C# file in its folder that has no Main, against each .dll there. */
    private List<Problem> compile(Path script, Map<Path, String> generated, Path program, Path scratch)
            throws IOException, InterruptedException {
        Path folder = requireNonNull(script.getParent());
        Optional<Path> compiler = find(CSHARP_COMPILER);
        if (compiler.isEmpty()) {
            return List.of(Problem.error(
                    new Place.InFile(script, 1),
                    "C# needs Mono's compiler, and " + CSHARP_COMPILER + " is not on the PATH"));
        }
        Files.createDirectories(program.getParent());
        List<String> command = new ArrayList<>(
                List.of(compiler.get().toString(), "-codepage:utf8", "-warn:0", "-r:System.Json", "-out:" + program));
        Set<Path> files = new TreeSet<>(generated.keySet());
        try (Stream<Path> beside = Files.list(folder)) {
            beside.forEach(files::add);
        }
        files.removeIf(file -> !folder.equals(file.getParent()));
        for (Path file : files) {
            String name = String.valueOf(file.getFileName());
            if (name.endsWith(".dll")) {
                command.add("-r:" + file);
            } else if (name.endsWith(".cs")) {
                String text = generated.containsKey(file) ? generated.get(file) : Files.readString(file);
                if (file.equals(script) || !CSHARP_MAIN.matcher(text).find()) {
                    Files.writeString(scratch.resolve(name), text);
                    command.add("." + File.separator + name);
                }
            }
        }
        String source = Files.readString(scratch.resolve(script.getFileName()));
        if (!CSHARP_MAIN.matcher(source).find() && generated.containsKey(script)) {
            // A file that is being edited need not be a program.
            command.add("-target:library");
        }
        Optional<String> said = failure(command, scratch);
        List<Problem> errors = said.stream()
                .flatMap(text -> CSHARP_ERROR.matcher(text).results())
                .map(error -> Problem.error(
                        new Place.InFile(folder.resolve(error.group(1)).normalize(), Integer.parseInt(error.group(2))),
                        error.group(3)))
                .toList();
        if (errors.isEmpty() && said.isPresent()) {
            String firstLine = said.get().strip().lines().findFirst().orElse("mcs failed");
            return List.of(Problem.error(new Place.InFile(script, 1), firstLine));
        }
        return errors;
    }

    /** What the program printed, if it failed. */
    private Optional<String> failure(List<String> command, Path scratch) throws IOException, InterruptedException {
        Path log = scratch.resolve("output.txt");
        Process tool = searchPath
                .applyTo(new ProcessBuilder(command))
                .directory(scratch.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        try {
            if (!tool.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
                throw new IOException(command.get(0) + " did not finish in " + TIMEOUT_SECONDS + " s");
            }
            return tool.exitValue() == 0 ? Optional.empty() : Optional.of(new String(Files.readAllBytes(log), UTF_8));
        } finally {
            tool.destroyForcibly();
        }
    }
}
