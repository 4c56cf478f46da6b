package dev.isobar.engine.checkpoint;

import dev.isobar.api.StateStore;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.window.WindowOperator;
import java.util.List;
import java.util.Optional;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.jspecify.annotations.Nullable;

/** Hosts a {@link WindowedStep}. It must subscribe to the {@link PulseSpout}'s stream. */
public final class WindowBolt extends CheckpointBolt {
    private static final long serialVersionUID = 1;

    private final WindowedStep step;
    private @Nullable String upstreamTime;

    public WindowBolt(WindowedStep step, StateStore store) {
        super(store);
        this.step = step;
        this.upstreamTime = step.windowing().timeField();
    }

    /** Ignores the watermarks of upstream windows, for when a step in between has overwritten the time field. */
    public WindowBolt withRewrittenTime() {
        upstreamTime = null;
        return this;
    }

    /** Takes the watermark that upstream windows give for this field, for when a step in between has renamed it. */
    public WindowBolt withTimeFrom(String field) {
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
    TaskOperator operator(Parts parts) {
        return new TimedTask(
                WindowOperator.of(step, parts.state(), Tasks.keyGroups(parts.context())), parts, upstreamTime);
    }
}
