package dev.isobar.compiler.preview.jvm;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.engine.host.Streams;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Records what is emitted, and queues it for the components that subscribe. Scripts emit from threads of their own. */
final class TupleRouter implements Closeable {
    private static final int MAX_TUPLES = 100_000;

    /** A tuple on its way. */
    record Passing(String from, String stream, Row row, Origin origin) {}

    private final java.io.Writer out;
    private final Map<PreviewJob.Input, List<String>> subscribers = new HashMap<>();
    private final Map<String, Queue<Passing>> waiting = new HashMap<>();
    private int emitted;

    TupleRouter(PreviewJob job) throws IOException {
        out = Files.newBufferedWriter(Path.of(job.output()));
        for (PreviewJob.Card card : job.cards()) {
            waiting.put(card.id(), new ArrayDeque<>());
            card.inputs()
                    .forEach(input -> subscribers
                            .computeIfAbsent(input, unused -> new ArrayList<>())
                            .add(card.id()));
        }
    }

    synchronized void emit(Passing tuple) {
        if (++emitted > MAX_TUPLES) {
            throw new Error("It made more than " + MAX_TUPLES + " tuples. Is there a loop that never ends?");
        }
        try {
            out.write("[" + JsonRows.text(new Row(List.of("from", "stream"), List.of(tuple.from(), tuple.stream())))
                    + "," + JsonRows.text(tuple.row()) + "]\n");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        subscribers
                .getOrDefault(new PreviewJob.Input(tuple.from(), tuple.stream()), List.of())
                .forEach(id -> requireNonNull(waiting.get(id)).add(tuple));
    }

    void reject(String component, Origin origin, String reason, String record) {
        emit(new Passing(
                component,
                Streams.ERRORS,
                new Row(Streams.ERROR_FIELDS, List.of(component, origin.source(), origin.line(), reason, record)),
                origin));
    }

    /** Takes all that waits for a component. */
    synchronized List<Passing> take(String component) {
        return List.copyOf(requireNonNull(waiting.put(component, new ArrayDeque<>())));
    }

    @Override
    public synchronized void close() throws IOException {
        out.close();
    }
}
