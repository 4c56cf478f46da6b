package dev.isobar.components.jsonlines;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Task;
import dev.isobar.components.service.ReadableSink;
import dev.isobar.components.service.WrittenRows;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Writes each row as a line of JSON.
 *
 * @param repeatable whether a new run gives the same results, so that it may replace the file
 */
public record JsonLinesSink(String path, boolean repeatable) implements ReadableSink {
    @Override
    public Writer open(Task task) throws IOException {
        return new LineFile(Path.of(path), repeatable, "", row -> JsonRows.text(row) + "\n").open(task);
    }

    @Override
    public WrittenRows read(Request request) throws IOException {
        LastRecords last = LastRecords.ofJsonLines(Path.of(path), request.limit());
        return new WrittenRows(last.records(), last.extent());
    }
}
