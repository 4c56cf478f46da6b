package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.isobar.components.step.JsonRows;
import dev.isobar.components.step.Row;
import dev.isobar.components.step.Sink;
import dev.isobar.components.step.Task;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;

/** Writes each row as a line of JSON. */
public record JsonLinesSink(String path) implements Sink {
    @Override
    public Writer open(Task task) throws IOException {
        OutputStream out = OwnedFile.open(Path.of(path), task.run());
        return new Writer() {
            @Override
            public void write(List<Row> rows) throws IOException {
                out.write(rows.stream()
                        .map(row -> JsonRows.text(row) + "\n")
                        .collect(joining())
                        .getBytes(UTF_8));
            }

            @Override
            public void close() throws IOException {
                out.close();
            }
        };
    }
}
