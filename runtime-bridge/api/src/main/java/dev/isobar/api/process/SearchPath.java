package dev.isobar.api.process;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The folders in which Isobar, and the JVMs that it starts, look for programs such as {@code python3}. */
public record SearchPath(List<String> folders) {
    private static final String VARIABLE = "PATH";

    /** On Apple silicon, and on Intel. */
    private static final List<String> HOMEBREW = List.of("/opt/homebrew/bin", "/usr/local/bin");

    private static final List<String> FROM_FINDER = List.of("/usr/bin", "/bin", "/usr/sbin", "/sbin");

    public static SearchPath ofThisMachine() {
        return of(System.getProperty("os.name"), Objects.requireNonNullElse(System.getenv(VARIABLE), ""));
    }

    /**
     * Finder gives a program the system's folders alone, and not the PATH of the user's shell. Homebrew's then go first,
     * as they do in a shell.
     */
    public static SearchPath of(String osName, String variable) {
        List<String> folders = Stream.of(variable.split(osName.startsWith("Windows") ? ";" : ":", -1))
                .filter(folder -> !folder.isEmpty())
                .toList();
        return new SearchPath(
                osName.startsWith("Mac") && FROM_FINDER.containsAll(folders)
                        ? Stream.concat(HOMEBREW.stream(), folders.stream()).toList()
                        : folders);
    }

    /** A program by its name, or by its absolute path. */
    public Optional<Path> find(String program) {
        Stream<File> places = new File(program).isAbsolute()
                ? Stream.of(new File(program))
                : folders.stream()
                        .map(folder -> new File(folder.replace("\"", "")))
                        .filter(File::isAbsolute)
                        .flatMap(folder ->
                                Stream.of(".exe", ".bat", "").map(ending -> new File(folder, program + ending)));
        return places.filter(file -> file.isFile() && file.canExecute())
                .findFirst()
                .map(File::toPath);
    }

    /** Makes this the PATH of a process. */
    public ProcessBuilder applyTo(ProcessBuilder process) {
        // Windows spells it Path, and would get both.
        process.environment().keySet().removeIf(VARIABLE::equalsIgnoreCase);
        process.environment().put(VARIABLE, String.join(File.pathSeparator, folders));
        return process;
    }
}
