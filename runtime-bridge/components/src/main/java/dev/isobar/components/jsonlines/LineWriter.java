package dev.isobar.components.jsonlines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.isobar.api.Row;
import dev.isobar.api.Sink;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.Function;

/** Writes a batch of rows in one write, so that a crash leaves either all of them or what the next start cuts off. */
public record LineWriter(OutputStream out, Function<Row, String> line) implements Sink.Writer {
    @Override
    public List<Sink.Refusal> write(List<Row> rows) throws IOException {
        out.write(rows.stream().map(line).collect(joining()).getBytes(UTF_8));
        return List.of();
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
