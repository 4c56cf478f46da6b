package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Store;
import dev.isobar.engine.host.Emitter;
import dev.isobar.engine.host.Ends;
import dev.isobar.engine.host.Stamp;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.state.KeyedStep;
import dev.isobar.engine.state.State;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.tuple.Tuple;

/** Hosts a {@link KeyedStep}. */
public final class KeyedBolt extends CheckpointBolt {
    private static final long serialVersionUID = 1;

    private final KeyedStep step;

    public KeyedBolt(KeyedStep step, Store store) {
        super(step, store);
        this.step = step;
    }

    @Override
    Work work(TopologyContext context, State state) {
        Ends ends = new Ends(context);
        step.restore(state);
        return new Work() {
            @Override
            public void take(Tuple tuple, Shift shift) {
                if (shift.inputs().isRow(tuple)) {
                    apply(tuple, shift);
                } else if (Streams.isEnd(tuple) && ends.arrive(tuple.getSourceTask())) {
                    shift.end(List.of(tuple));
                }
            }

            @Override
            public void settle(Shift shift) {
                step.expire(shift.now());
            }
        };
    }

    private void apply(Tuple tuple, Shift shift) {
        Row row = shift.inputs().row(tuple);
        Optional<Stamp> stamp = shift.stampOf(tuple);
        Seen.Verdict verdict = stamp.map(shift.seen()::verdict).orElse(Seen.Verdict.NEW);
        List<Emitter.Result> results = new ArrayList<>(1);
        Step.Output out = (stream, values) -> results.add(new Emitter.Result(stream, values));
        if (verdict == Seen.Verdict.NEW) {
            String place = stamp.map(known -> Stamp.strip(shift.inputs().origin(tuple)) + "#" + known.branch())
                    .orElse("");
            try {

                step.apply(
                        row, new KeyedStep.Arrival(place, stamp.map(Stamp::life).orElse(0L), shift.now()), out);
            } catch (BadValueException e) {
                shift.reject(tuple, e);
                return;
            }
            stamp.ifPresent(known -> shift.seen().add(known, !results.isEmpty()));
        } else if (verdict == Seen.Verdict.ANSWERED) {
            step.repeat(row, out);
        }
        shift.answer(tuple, results);
    }
}
