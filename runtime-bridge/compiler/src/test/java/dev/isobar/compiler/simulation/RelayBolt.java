package dev.isobar.compiler.simulation;

import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** A user's raw bolt, which anchors and acks. It passes each record on, and some of them twice. */
public final class RelayBolt extends BaseRichBolt {
    static final int DOUBLES_EVERY = 5;

    private static final long serialVersionUID = 1;

    private transient OutputCollector collector;

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        collector = output;
    }

    @Override
    public void execute(Tuple input) {
        for (int copies = input.getLongByField("n") % DOUBLES_EVERY == 0 ? 2 : 1; copies > 0; copies--) {
            collector.emit(input, input.select(new Fields(Topic.FIELDS)));
        }
        collector.ack(input);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields(Topic.FIELDS));
    }
}
