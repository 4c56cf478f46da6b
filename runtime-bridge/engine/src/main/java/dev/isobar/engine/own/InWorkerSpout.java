package dev.isobar.engine.own;

import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;

/** A spout that is made when its task opens. */
@SuppressWarnings("NullAway.Init") // Storm calls open() first, in the worker.
public final class InWorkerSpout extends InWorker<IRichSpout> implements IRichSpout {
    private static final long serialVersionUID = 1;

    private transient IRichSpout spout;

    public InWorkerSpout(Outputs outputs, Maker<IRichSpout> maker) {
        super(outputs, maker);
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
        spout = make();
        spout.open(withOwnConfig(config, spout), context, collector);
    }

    @Override
    public void activate() {
        spout.activate();
    }

    @Override
    public void nextTuple() {
        spout.nextTuple();
    }

    @Override
    public void ack(Object id) {
        spout.ack(id);
    }

    @Override
    public void fail(Object id) {
        spout.fail(id);
    }

    @Override
    public void deactivate() {
        spout.deactivate();
    }

    @Override
    public void close() {
        spout.close();
    }
}
