package dev.isobar.workflows.home;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Path;
import java.util.Optional;
import java.util.UUID;

/** Where Isobar keeps what is not in a project: {@code ISOBAR_HOME}, or else the platform's folder for application data. */
public record Home(Path folder) {
    public static Home ofThisUser() {
        return new Home(variable("ISOBAR_HOME").orElseGet(Home::usual).toAbsolutePath());
    }

    private static Path usual() {
        String system = System.getProperty("os.name");
        Path user = Path.of(System.getProperty("user.home"));
        if (system.startsWith("Windows")) {
            return variable("LOCALAPPDATA").orElse(user).resolve("Isobar");
        }
        return system.startsWith("Mac")
                ? user.resolve("Library/Application Support/Isobar")
                : variable("XDG_DATA_HOME").orElse(user.resolve(".local/share")).resolve("isobar");
    }

    private static Optional<Path> variable(String name) {
        return Optional.ofNullable(System.getenv(name))
                .filter(value -> !value.isBlank())
                .map(Path::of);
    }

    public Path sandboxes() {
        return folder.resolve("sandbox");
    }

    public Path profiles() {
        return folder.resolve("clusters");
    }

    /** The checkpoints of runs in the sandbox, by project and topology. */
    public Path sandboxState() {
        return folder.resolve("state");
    }

    /** The records of the topologies that were submitted to a cluster, or killed there. */
    public Path submits(String cluster) {
        return folder.resolve("submits").resolve(fileName(cluster));
    }

    public Path submits(String cluster, String topology) {
        return submits(cluster).resolve(fileName(topology));
    }

    /** Hashes any unusual name: a name from a cluster can hold any character, and some file systems ignore case. */
    private static String fileName(String name) {
        return name.matches("[a-z0-9_-]{1,100}") ? name : "=" + UUID.nameUUIDFromBytes(name.getBytes(UTF_8));
    }

    /** Recent files, and the window's layout and theme. */
    public Path window() {
        return folder.resolve("window.properties");
    }

    /** The user's copies of installed samples. */
    public Path samples() {
        return folder.resolve("samples");
    }

    /** Unsaved work, for recovery after a crash. */
    public Path drafts() {
        return folder.resolve("drafts");
    }

    /** The other machines to which each project's sandbox runs may write. */
    public Path allowedTargets() {
        return folder.resolve("allowed-targets.txt");
    }

    public Path history() {
        return folder.resolve("history");
    }

    public Path alertRules() {
        return folder.resolve("alerts.yaml");
    }

    public Path acknowledgedErrors() {
        return folder.resolve("acknowledged-errors.yaml");
    }

    /** The command that opens a project in the user's own IDE, an argument to a line. */
    public Path ide() {
        return folder.resolve("ide.txt");
    }

    /** Isobar's own log. */
    public Path log() {
        return folder.resolve("isobar.log");
    }
}
