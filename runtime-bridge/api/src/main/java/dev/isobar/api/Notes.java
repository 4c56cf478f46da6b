package dev.isobar.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps one small text file for each component in the worker's log folder, for a restarted worker or Isobar to read. */
@PublicApi
public record Notes(Path workerFolder) {

    public void write(String component, String text) throws IOException {
        AtomicFile.replace(workerFolder.resolve(fileName(component)), draft -> Files.writeString(draft, text));
    }

    /**
     * The component's newest note from any worker on this machine: a restarted worker may have another port, and so another
     * folder.
     */
    public Optional<String> read(String component) throws IOException {
        return newest(requireNonNull(workerFolder.getParent()), component);
    }

    /** The component's newest note in any of the worker folders under {@code topologyFolder}. */
    public static Optional<String> newest(Path topologyFolder, String component) throws IOException {
        if (!Files.isDirectory(topologyFolder)) {
            return Optional.empty();
        }
        try (Stream<Path> workers = Files.list(topologyFolder)) {
            Optional<Path> newest = workers.map(worker -> worker.resolve(fileName(component)))
                    .filter(Files::exists)
                    .max(Comparator.comparingLong(note -> note.toFile().lastModified()));
            return newest.isEmpty() ? Optional.empty() : Optional.of(Files.readString(newest.get()));
        }
    }

    /** The name of the component's note in its worker's folder. */
    public static String fileName(String component) {
        return "note-" + URLEncoder.encode(component, UTF_8).replace("*", "%2A") + ".txt";
    }
}
