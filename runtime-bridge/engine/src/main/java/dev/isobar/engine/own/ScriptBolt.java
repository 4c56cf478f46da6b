package dev.isobar.engine.own;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** Storm's bolt for a script, with the drawing's streams and types. A timestamp travels as ISO 8601 text. */
public final class ScriptBolt extends ShellBolt implements IRichBolt {
    private static final long serialVersionUID = 1;

    private final Outputs outputs;

    public ScriptBolt(Outputs outputs, String... command) {
        super(command);
        this.outputs = outputs;
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        super.prepare(config, context, new OutputCollector(collector) {
            @Override
            public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
                return super.emit(stream, anchors, outputs.fromJson(stream, values));
            }
        });
    }

    @Override
    public void execute(Tuple tuple) {
        List<Object> values = new ArrayList<>(tuple.getValues());
        values.replaceAll(value -> value instanceof Instant ? value.toString() : value);
        super.execute(Tuples.withValues(tuple, tuple.getContext(), values));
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
