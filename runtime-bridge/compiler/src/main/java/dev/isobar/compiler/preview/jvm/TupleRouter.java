package dev.isobar.compiler.preview.jvm;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.compiler.child.ParentJvm;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Streams;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;

/** Sends each emitted tuple to Isobar, and queues it for its subscribers. Scripts emit from threads of their own. */
final class TupleRouter {
    private static final int MAX_TUPLES = 100_000;

    /** A tuple, with the component and stream that emitted it. */
    record RoutedTuple(String from, String stream, Row row, Origin origin) {}

    private final ParentJvm parent;
    private final Map<PreviewJob.Input, List<String>> subscribers = new HashMap<>();
    private final Map<String, Queue<RoutedTuple>> waiting = new HashMap<>();
    private int emitted;

    TupleRouter(PreviewJob job, ParentJvm parent) {
        this.parent = parent;
        for (PreviewJob.Card card : job.cards()) {
            waiting.put(card.id(), new ArrayDeque<>());
            card.inputs()
                    .forEach(input -> subscribers
                            .computeIfAbsent(input, unused -> new ArrayList<>())
                            .add(card.id()));
        }
    }

    synchronized void emit(RoutedTuple tuple) {
        if (++emitted > MAX_TUPLES) {
            throw new Error("It made more than " + MAX_TUPLES + " tuples. Is there a loop that never ends?");
        }
        parent.answer(new PreviewJob.Emitted(tuple.from(), tuple.stream(), JsonRows.text(tuple.row())));
        subscribers
                .getOrDefault(new PreviewJob.Input(tuple.from(), tuple.stream()), List.of())
                .forEach(id -> requireNonNull(waiting.get(id)).add(tuple));
    }

    void reject(String component, Origin origin, String reason, String record) {
        emit(new RoutedTuple(
                component,
                StreamNames.ERRORS,
                new Row(Streams.ERROR_FIELDS, List.of(component, origin.source(), origin.line(), reason, record)),
                origin));
    }

    /** Takes all that waits for a component. */
    synchronized List<RoutedTuple> take(String component) {
        return List.copyOf(requireNonNull(waiting.put(component, new ArrayDeque<>())));
    }
}
