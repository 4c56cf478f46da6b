package dev.isobar.components.flux;

import java.util.Map;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.spout.ISpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;

/** A spout taken from a built topology, which can be added to another topology. */
public final class DrawnSpout extends Drawn<ISpout> implements IRichSpout {
    private static final long serialVersionUID = 1;

    public DrawnSpout(SpoutSpec spout) {
        super(ISpout.class, spout.get_spout_object(), spout.get_common());
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
        component.open(revealed(config), context, collector);
    }

    @Override
    public void nextTuple() {
        component.nextTuple();
    }

    @Override
    public void ack(Object id) {
        component.ack(id);
    }

    @Override
    public void fail(Object id) {
        component.fail(id);
    }

    @Override
    public void activate() {
        component.activate();
    }

    @Override
    public void deactivate() {
        component.deactivate();
    }

    @Override
    public void close() {
        component.close();
    }
}
