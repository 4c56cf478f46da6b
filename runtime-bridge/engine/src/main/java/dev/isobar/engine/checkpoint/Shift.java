package dev.isobar.engine.checkpoint;

import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.Inputs;
import dev.isobar.engine.host.Mark;
import dev.isobar.engine.host.Stamp;
import dev.isobar.engine.host.Streams;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.tuple.Tuple;

/** One batch of tuples. What is emitted during it is sent after its checkpoint, so nobody sees what a crash could undo. */
final class Shift {
    private final OutputCollector collector;
    private final Emitter emitter;
    private final Inputs inputs;
    private final Seen seen;
    private final long now;
    private final List<Runnable> afterwards = new ArrayList<>();

    Shift(OutputCollector collector, Emitter emitter, Inputs inputs, Seen seen, long now) {
        this.inputs = inputs;
        this.collector = collector;
        this.emitter = emitter;
        this.seen = seen;
        this.now = now;
    }

    Inputs inputs() {
        return inputs;
    }

    Seen seen() {
        return seen;
    }

    long now() {
        return now;
    }

    Optional<Stamp> stampOf(Tuple tuple) {
        return seen.stampIn(inputs.origin(tuple), tuple.getSourceTask());
    }

    void answer(Tuple input, List<Emitter.Result> results) {
        afterwards.add(() -> emitter.results(input, results));
    }

    void reject(Tuple input, Exception failure) {
        afterwards.add(() -> emitter.reject(input, failure));
    }

    void emit(Tuple anchor, Emitter.Result result, String origin) {
        afterwards.add(() -> emitter.emit(anchor, result, origin));
    }

    void mark(Mark mark) {
        afterwards.add(() -> collector.emit(Streams.MARKS, mark.values()));
    }

    void end(List<Tuple> anchors) {
        afterwards.add(() -> collector.emit(Streams.END, anchors, new ArrayList<>()));
    }

    void finish() {
        afterwards.forEach(Runnable::run);
    }
}
