package dev.isobar.engine.own;

import java.util.Map;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.CheckpointTupleForwarder;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/**
 * Wraps one of the engine's bolts so that it forwards Storm's own checkpoint tuples, in a topology that has a raw stateful
 * bolt.
 */
final class ForwardingHost extends CheckpointTupleForwarder implements ICredentialsListener {
    private static final long serialVersionUID = 1;

    private final IRichBolt host;

    ForwardingHost(IRichBolt host) {
        super(new Unanchoring(host));
        this.host = host;
    }

    /** Storm's CheckpointTupleForwarder does not pass credentials on. */
    @Override
    public void setCredentials(Map<String, String> credentials) {
        if (host instanceof ICredentialsListener listener) {
            listener.setCredentials(credentials);
        }
    }

    /**
     * The forwarder's collector throws from the emit methods that take no anchor, which the hosts use for signals. A plain
     * collector in front of it turns those into calls of the methods that take anchors.
     */
    private record Unanchoring(IRichBolt host) implements IRichBolt {
        @Override
        public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
            host.prepare(config, context, new OutputCollector(collector));
        }

        @Override
        public void execute(Tuple tuple) {
            host.execute(tuple);
        }

        @Override
        public void cleanup() {
            host.cleanup();
        }

        @Override
        public void declareOutputFields(OutputFieldsDeclarer declarer) {
            host.declareOutputFields(declarer);
        }

        @Override
        public Map<String, Object> getComponentConfiguration() {
            return host.getComponentConfiguration();
        }
    }
}
