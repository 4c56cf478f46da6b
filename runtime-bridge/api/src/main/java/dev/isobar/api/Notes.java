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

/** One small text for each component, beside a worker's log. It is there for a restarted worker, and for Isobar. */
public record Notes(Path workerFolder) {

    public void write(String component, String text) throws IOException {
        AtomicFile.replace(workerFolder.resolve(fileName(component)), draft -> Files.writeString(draft, text));
    }

    /** A restarted worker can have another port, and so another folder. */
    public Optional<String> read(String component) throws IOException {
        return newest(requireNonNull(workerFolder.getParent()), component);
    }

    /** From the folder that holds the folders of a topology's workers. */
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

    private static String fileName(String component) {
        return "note-" + URLEncoder.encode(component, UTF_8).replace("*", "%2A") + ".txt";
    }
}
