package dev.isobar.engine.host;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** Sends on what a step makes of a tuple: its results, anchored and stamped, or else its rejection. */
public final class Emitter {
    /** One row that a step has emitted. */
    public record Result(String stream, List<@Nullable Object> values) {}

    private final OutputCollector collector;
    private final Rejections rejections;
    private final Sightings sightings;
    private final Inputs inputs = new Inputs();
    private final StringBuilder buffer = new StringBuilder();
    private final String errors;
    private final int task;
    private final long step;

    public Emitter(TopologyContext context, OutputCollector collector) {
        this(Card.of(context), collector);
    }

    Emitter(Card card, OutputCollector collector) {
        TopologyContext context = card.context();
        this.collector = collector;
        this.rejections = new Rejections(card, collector);
        this.sightings = new Sightings(context, collector::emit);
        this.errors = card.stream(Streams.ERRORS);
        this.task = context.getThisTaskId();
        // Under an all grouping each task passes on a copy, and the copies are not replays of one another.
        boolean copies = context.getThisSources().entrySet().stream()
                .anyMatch(input -> input.getValue().is_set_all()
                        && Streams.carriesRows(input.getKey().get_streamId()));
        this.step = Stamp.step(card.id()) + (copies ? task : 0);
    }

    public void results(Tuple input, List<Result> results) {
        if (results.isEmpty()) {
            return;
        }
        Trail trail = inputs.trail(input);
        for (int i = 0; i < results.size(); i++) {
            emit(input, results.get(i).stream(), results.get(i).values(), child(trail, i));
        }
    }

    Trail child(Trail trail, int index) {
        return trail.child(step, index);
    }

    public void emit(Tuple anchor, Result result, String origin) {
        emit(anchor, result.stream(), result.values(), new Trail(origin, task));
    }

    /** Returns the number of tasks that get it, as does {@link #reject(Tuple, Row, Trail, Throwable)}. */
    int emit(Tuple anchor, String stream, List<@Nullable Object> values, Trail trail) {
        List<Object> tuple = Streams.tuple(values, trail.sentBy(task, buffer));
        int copies = collector.emit(stream, anchor, tuple).size();
        sightings.offer(stream, tuple, trail.lane());
        return copies;
    }

    public void reject(Tuple input, Throwable failure) {
        reject(input, inputs.row(input), inputs.trail(input), failure);
    }

    int reject(Tuple anchor, Row row, Trail trail, Throwable failure) {
        return collector
                .emit(
                        errors,
                        anchor,
                        rejections.reject(
                                Origin.parse(trail.origin()),
                                BadValueException.reason(failure),
                                JsonRows.text(row),
                                failure instanceof BadValueException ? failure.getCause() : failure))
                .size();
    }
}
