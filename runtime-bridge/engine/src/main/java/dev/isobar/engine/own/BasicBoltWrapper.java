package dev.isobar.engine.own;

import java.util.Map;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.FailedException;
import org.apache.storm.topology.IBasicBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** Records a basic bolt's FailedException as the cause of the failure, which Storm would reduce to a bare {@code fail()}. */
record BasicBoltWrapper(IBasicBolt bolt) implements IBasicBolt {
    @Override
    public void prepare(Map<String, Object> config, TopologyContext context) {
        bolt.prepare(config, context);
    }

    @Override
    public void execute(Tuple input, BasicOutputCollector collector) {
        try {
            bolt.execute(input, collector);
        } catch (FailedException e) {
            Delivery delivery = Delivery.of(input);
            if (delivery != null) {
                delivery.setCause(e);
            }
            throw e;
        }
    }

    @Override
    public void cleanup() {
        bolt.cleanup();
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        bolt.declareOutputFields(declarer);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return bolt.getComponentConfiguration();
    }
}
