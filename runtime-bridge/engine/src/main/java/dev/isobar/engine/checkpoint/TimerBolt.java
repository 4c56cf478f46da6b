package dev.isobar.engine.checkpoint;

import dev.isobar.api.KeyedStep;
import dev.isobar.api.StateStore;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.window.OrderedRows;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.jspecify.annotations.Nullable;

/** Hosts a {@link KeyedStep} with event time. It must subscribe to the {@link PulseSpout}'s stream. */
public final class TimerBolt extends CheckpointBolt {
    private static final long serialVersionUID = 1;

    private final KeyedStep step;
    private @Nullable String upstreamTime;

    public TimerBolt(KeyedStep step, StateStore store) {
        super(store);
        this.step = step;
        this.upstreamTime = step.eventTime().orElseThrow().field();
    }

    /** As {@link WindowBolt#withRewrittenTime()}. */
    public TimerBolt withRewrittenTime() {
        upstreamTime = null;
        return this;
    }

    /** As {@link WindowBolt#withTimeFrom}. */
    public TimerBolt withTimeFrom(String field) {
        upstreamTime = field;
        return this;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, step.fields(), step.namedStreams());
    }

    @Override
    Optional<List<String>> key() {
        return Optional.of(step.key());
    }

    @Override
    TaskOperator operator(Parts parts) throws IOException {
        step.open(parts.task());
        return new TimedTask(new OrderedRows(step, parts.state()), parts, upstreamTime);
    }
}
