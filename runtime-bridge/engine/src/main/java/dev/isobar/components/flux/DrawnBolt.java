package dev.isobar.components.flux;

import java.util.Map;
import org.apache.storm.generated.Bolt;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Tuple;

/** A bolt taken from a built topology, which can be added to another topology. */
public final class DrawnBolt extends Drawn<IBolt> implements IRichBolt {
    private static final long serialVersionUID = 1;

    public DrawnBolt(Bolt bolt) {
        super(IBolt.class, bolt.get_bolt_object(), bolt.get_common());
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        component.prepare(revealed(config), context, collector);
    }

    @Override
    public void execute(Tuple tuple) {
        component.execute(tuple);
    }

    @Override
    public void cleanup() {
        component.cleanup();
    }
}
