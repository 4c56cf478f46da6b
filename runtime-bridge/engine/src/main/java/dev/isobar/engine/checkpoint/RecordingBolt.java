package dev.isobar.engine.checkpoint;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Lookup;
import dev.isobar.api.Row;
import dev.isobar.api.StateStore;
import dev.isobar.api.Step;
import dev.isobar.engine.host.Bundle;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.state.StepResults;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/**
 * Hosts a step whose output can change between calls, such as a {@link Lookup}, and checkpoints that output until it is
 * acked. A replay then gives the first output again, and so is routed to the downstream task whose replay filter knows it.
 * And no record is both passed and rejected, which would let a re-drive add it twice.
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

    /** Small, because each row may take a round trip and nothing is emitted until the batch is done. */
    @Override
    int slowBatch() {
        return 200;
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return new HashMap<>(Map.of(Bundle.MOST_RECORDS_KEY, slowBatch()));
    }

    @Override
    public void cleanup() {
        super.cleanup();
        try {
            step.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    boolean isStateful() {
        return false;
    }

    @Override
    boolean failsTuplesInAnOutage() {
        return !(step instanceof Lookup);
    }

    @Override
    boolean isOutage(Throwable failure) {
        return step instanceof Lookup ? !(failure instanceof BadValueException) : super.isOutage(failure);
    }

    @Override
    TaskOperator operator(Parts parts) throws IOException {
        step.open(parts.task());
        return new TaskOperator() {
            @Override
            public RecordedOutput apply(Row row, RecordId id, Tuple tuple, long now) throws Exception {
                if (step instanceof Lookup lookup) {
                    lookup.fetch(row);
                }
                StepResults results = new StepResults();
                step.apply(row, results);
                return RecordedOutput.of(row, results, index -> null);
            }

            @Override
            public void signal(Tuple tuple, long now) {
                parts.output().forwardEnd(tuple);
            }
        };
    }
}
