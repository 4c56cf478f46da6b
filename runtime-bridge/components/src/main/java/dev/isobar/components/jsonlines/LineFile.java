package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.api.Task;
import dev.isobar.components.service.Commits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;

/**
 * A file with a line for each row.
 *
 * @param header what an empty file starts with
 * @param line a row's text, with its end
 */
public record LineFile(Path path, boolean repeatable, String header, Function<Row, String> line) {
    /** Longer than Storm takes to kill a worker that has been replaced. */
    private static final Duration WAIT_FOR_LOCK = Duration.ofSeconds(30);

    public Sink.Writer open(Task task) throws IOException {
        // A pipe or a device has no content to protect, and cannot roll a write back.
        return Files.exists(path) && !Files.isRegularFile(path)
                ? openPipe()
                : new FileWriter(OwnedFile.open(path, task, repeatable, header.getBytes(UTF_8), WAIT_FOR_LOCK));
    }

    private Sink.Writer openPipe() throws IOException {
        OutputStream out = Files.newOutputStream(path, WRITE);
        try {
            out.write(header.getBytes(UTF_8));
        } catch (IOException e) {
            out.close();
            throw e;
        }
        return new Sink.Writer() {
            @Override
            public List<Refusal> write(List<Row> rows) throws IOException {
                out.write(bytes(rows));
                return List.of();
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }

    private byte[] bytes(List<Row> rows) {
        return rows.stream().map(line).collect(joining()).getBytes(UTF_8);
    }

    /** The file's lock does the fencing, so a claim only looks up the last batch. */
    private final class FileWriter implements Sink.TransactionalWriter {
        private final OwnedFile file;
        private String name = "";

        FileWriter(OwnedFile file) {
            this.file = file;
        }

        @Override
        public long claim(String claimed) {
            name = claimed;
            return file.lastBatch(name);
        }

        @Override
        public List<Refusal> commit(long batch, List<Row> rows) throws IOException {
            if (name.isEmpty()) {
                throw Commits.unclaimed();
            }
            file.commit(bytes(rows), name, batch);
            return List.of();
        }

        @Override
        public List<Refusal> write(List<Row> rows) throws IOException {
            file.append(bytes(rows));
            return List.of();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
