package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.api.Step;
import dev.isobar.engine.host.EndSignals;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.state.KeyedState;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/**
 * Hosts a step that may ask a service, as a {@link Lookup} does, and checkpoints its answers until they are acked. A replay then gets the first answer though the
 * service has changed, and so reaches the task downstream that knows it.
 */
public final class RecordingBolt extends CheckpointBolt {
    private static final long serialVersionUID = 1;

    private final Step step;

    public RecordingBolt(Step step, StateStore store) {
        super(store);
        this.step = step;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, step);
    }

    /** Each row may take a round trip, and none is passed on before the last. */
    @Override
    int maxBatch() {
        return 200;
    }

    @Override
    boolean isStateful() {
        return false;
    }

    @Override
    boolean isOutage(Throwable failure) {
        return step instanceof Lookup ? !(failure instanceof BadValueException) : super.isOutage(failure);
    }

    @Override
    Operator operator(Parts parts) throws IOException {
        step.open(parts.task());
        EndSignals ends = new EndSignals(parts.context());
        return new Operator() {
            @Override
            public RecordedOutput apply(Row row, RecordId id, Tuple tuple, long now) throws Exception {
                if (step instanceof Lookup lookup) {
                    lookup.fetch(row);
                }
                List<KeyedState.Output> outputs = new ArrayList<>(1);
                step.apply(row, (stream, values) -> outputs.add(new KeyedState.Output(stream, values)));
                RecordedOutput.Builder answer = new RecordedOutput.Builder(row);
                for (KeyedState.Output output : outputs) {
                    answer.add(output.stream(), output.values(), null);
                }
                return answer.build();
            }

            @Override
            public void signal(Tuple tuple, long now) {
                parts.output().passOnEnd(tuple, ends);
            }
        };
    }
}
