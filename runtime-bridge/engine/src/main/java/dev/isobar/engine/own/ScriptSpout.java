package dev.isobar.engine.own;

import java.util.List;
import java.util.Map;
import org.apache.storm.spout.ShellSpout;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichSpout;
import org.apache.storm.topology.OutputFieldsDeclarer;

/** Storm's spout for a script, with the drawing's streams and types. */
public final class ScriptSpout extends ShellSpout implements IRichSpout {
    private static final long serialVersionUID = 1;

    private final Outputs outputs;

    public ScriptSpout(Outputs outputs, String... command) {
        super(command);
        this.outputs = outputs;
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
        super.open(config, context, new SpoutOutputCollector(collector) {
            @Override
            public List<Integer> emit(String stream, List<Object> values, Object id) {
                return super.emit(stream, outputs.fromJson(stream, values), id);
            }
        });
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        outputs.declare(declarer);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of();
    }
}
