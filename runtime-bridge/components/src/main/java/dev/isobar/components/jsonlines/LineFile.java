package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import dev.isobar.api.Sink.Refusal;
import dev.isobar.api.Task;
import dev.isobar.components.format.WritableValues;
import dev.isobar.components.service.Commits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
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
                Lines lines = linesOf(rows);
                out.write(lines.bytes());
                return lines.refusals();
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }

    /** The text of the rows that can be written, and why the others cannot. */
    private record Lines(String text, List<Sink.Refusal> refusals) {
        byte[] bytes() {
            return text.getBytes(UTF_8);
        }
    }

    private Lines linesOf(List<Row> rows) {
        StringBuilder text = new StringBuilder();
        List<Sink.Refusal> refusals = new ArrayList<>();
        for (int i = 0; i < rows.size(); i++) {
            try {
                WritableValues.check(rows.get(i));
                text.append(line.apply(rows.get(i)));
            } catch (BadValueException e) {
                refusals.add(new Sink.Refusal(i, BadValueException.reason(e)));
            }
        }
        return new Lines(text.toString(), refusals);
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
            Lines lines = linesOf(rows);
            if (lines.refusals().isEmpty()) {
                file.commit(lines.bytes(), name, batch);
            }
            return lines.refusals();
        }

        @Override
        public List<Refusal> write(List<Row> rows) throws IOException {
            Lines lines = linesOf(rows);
            file.append(lines.bytes());
            return lines.refusals();
        }

        @Override
        public void close() throws IOException {
            file.close();
        }
    }
}
