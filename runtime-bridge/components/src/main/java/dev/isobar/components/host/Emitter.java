package dev.isobar.components.host;

import dev.isobar.components.step.BadValueException;
import dev.isobar.components.step.JsonRows;
import dev.isobar.components.step.Origin;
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
    private final StepCounters counters;
    private final Rejections rejections;
    private final Sightings sightings;
    private final int task;
    private final long step;

    public Emitter(TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        this.counters = StepCounters.register(context);
        this.rejections = new Rejections(context, collector, counters);
        this.sightings = new Sightings(context, collector::emit);
        this.task = context.getThisTaskId();
        // Under an all grouping each task passes on a copy, and the copies are not replays of one another.
        boolean copies = context.getThisSources().entrySet().stream()
                .anyMatch(input -> input.getValue().is_set_all()
                        && Streams.carriesRows(input.getKey().get_streamId()));
        this.step = Stamp.step(context.getThisComponentId()) + (copies ? task : 0);
    }

    public void results(Tuple input, List<Result> results) {
        counters.in().inc();
        if (results.isEmpty()) {
            return;
        }
        String origin = Streams.origin(input);
        Stamp stamp = Stamp.in(origin, input.getSourceTask()).orElse(null);
        for (int i = 0; i < results.size(); i++) {
            emit(
                    input,
                    results.get(i),
                    stamp == null ? Stamp.strip(origin) : stamp.child(step, i).on(origin, task));
        }
    }

    public void emit(Tuple anchor, Result result, String origin) {
        List<Object> tuple = Streams.tuple(result.values(), origin);
        counters.out().inc();
        collector.emit(result.stream(), anchor, tuple);
        sightings.offer(result.stream(), tuple);
    }

    public void reject(Tuple input, Throwable failure) {
        counters.in().inc();
        collector.emit(
                Streams.ERRORS,
                input,
                rejections.reject(
                        Origin.parse(Streams.origin(input)),
                        BadValueException.reason(failure),
                        JsonRows.text(Streams.row(input)),
                        failure instanceof BadValueException ? failure.getCause() : failure));
    }
}
