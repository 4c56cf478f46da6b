package dev.isobar.engine.checkpoint;

import dev.isobar.api.Store;
import dev.isobar.engine.state.State;
import dev.isobar.engine.window.WindowedStep;
import org.apache.storm.task.TopologyContext;

/** Hosts a {@link WindowedStep}. It needs the {@link PulseSpout}'s stream. */
public final class WindowBolt extends CheckpointBolt {
    private static final long serialVersionUID = 1;

    private final WindowedStep step;
    private boolean trustsPromises = true;

    public WindowBolt(WindowedStep step, Store store) {
        super(step, store);
        this.step = step;
    }

    /** For a time field that is set on the way here, so that an earlier window's word about it no longer holds. */
    public WindowBolt withRewrittenTime() {
        trustsPromises = false;
        return this;
    }

    @Override
    Work work(TopologyContext context, State state) {
        return new WindowWork(step, context, state, trustsPromises);
    }
}
