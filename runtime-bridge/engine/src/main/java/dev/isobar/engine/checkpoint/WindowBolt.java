package dev.isobar.engine.checkpoint;

import dev.isobar.api.StateStore;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.engine.host.Streams;
import dev.isobar.engine.host.Tasks;
import dev.isobar.engine.window.WindowOperator;
import org.apache.storm.topology.OutputFieldsDeclarer;

/** Hosts a {@link WindowedStep}. It must subscribe to the {@link PulseSpout}'s stream. */
public final class WindowBolt extends CheckpointBolt {
    private static final long serialVersionUID = 1;

    private final WindowedStep step;
    private boolean usesUpstreamWatermarks = true;

    public WindowBolt(WindowedStep step, StateStore store) {
        super(store);
        this.step = step;
    }

    /** Ignores the watermarks of upstream windows, for when a step in between has overwritten the time field. */
    public WindowBolt withRewrittenTime() {
        usesUpstreamWatermarks = false;
        return this;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, step.fields(), step.namedStreams());
    }

    @Override
    Operator operator(Parts parts) {
        return new TimedTask(
                WindowOperator.of(step, parts.state(), Tasks.keyGroups(parts.context())),
                parts,
                usesUpstreamWatermarks);
    }
}
