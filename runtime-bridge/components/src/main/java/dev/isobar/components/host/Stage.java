package dev.isobar.components.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.step.Row;
import dev.isobar.components.step.Secrets;
import dev.isobar.components.step.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One step of a {@link Chain}. It hands each result to the steps that are fused to it, and to Storm for the rest. */
final class Stage {
    private static final Logger LOG = LoggerFactory.getLogger(Stage.class);

    /** One of the step's streams. */
    private record Port(String inStorm, List<String> fields, boolean subscribed, List<Stage> fused) {}

    private record Result(Port port, List<@Nullable Object> values) {}

    private final Card card;
    private final Step step;
    private final Emitter emitter;
    private final Map<String, Port> ports = new HashMap<>();
    private final List<Result> results = new ArrayList<>();
    private final Step.Output output = (stream, values) -> results.add(new Result(port(stream), values));

    Stage(Card card, OutputCollector collector, Step step) {
        this.card = card;
        this.step = step;
        this.emitter = new Emitter(card, collector);
        Streams.of(step)
                .forEach((stream, fields) -> ports.put(
                        stream, new Port(card.stream(stream), fields, card.hasSubscribers(stream), new ArrayList<>())));
    }

    Card card() {
        return card;
    }

    Step step() {
        return step;
    }

    void feed(String stream, Stage next) {
        port(stream).fused().add(next);
    }

    void open(Secrets secrets) {
        if (card.isFused()) {
            card.speak(() -> LOG.info(
                    "Preparing step {}, fused into {}",
                    card.id(),
                    card.context().getThisComponentId()));
        }
        try {
            step.open(Tasks.of(card, secrets));
        } catch (IOException e) {
            throw card.sign(new UncheckedIOException(e.getMessage(), e));
        }
    }

    /** Whatever leaves the bolt is anchored to {@code anchor}, the tuple that entered it. */
    void take(Tuple anchor, Row row, Trail trail) {
        try {
            step.apply(row, output);
        } catch (Exception | StackOverflowError e) {
            results.clear();
            emitter.reject(anchor, row, trail, e);
            return;
        }
        for (int i = 0; i < results.size(); i++) {
            pass(anchor, results.get(i), emitter.child(trail, i));
        }
        results.clear();
    }

    private void pass(Tuple anchor, Result result, Trail trail) {
        Port port = result.port();
        for (int i = 0; i < port.fused().size(); i++) {
            port.fused().get(i).take(anchor, new Row(port.fields(), result.values()), trail);
        }
        // Storm counts a stream that nothing is wired to as well.
        if (port.subscribed() || port.fused().isEmpty()) {
            emitter.emit(anchor, port.inStorm(), result.values(), trail);
        }
    }

    private Port port(String stream) {
        return requireNonNull(ports.get(stream), stream);
    }
}
