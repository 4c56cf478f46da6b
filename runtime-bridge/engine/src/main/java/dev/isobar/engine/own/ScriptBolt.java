package dev.isobar.engine.own;

import java.util.ArrayList;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.ShellBolt;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** Storm's bolt for a script, with the drawing's streams and types. {@link ScriptValues} says how they travel. */
public final class ScriptBolt extends ShellBolt implements IRichBolt {
    private static final long serialVersionUID = 1;

    private final Outputs outputs;

    public ScriptBolt(Outputs outputs, String... command) {
        super(command);
        this.outputs = outputs;
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        super.prepare(config, context, new TypingCollector(collector, outputs));
    }

    @Override
    public void execute(Tuple tuple) {
        List<Object> values = new ArrayList<>(tuple.getValues());
        values.replaceAll(ScriptValues::toJson);
        super.execute(Tuples.copy(tuple, tuple.getContext(), values, tuple.getMessageId()));
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        outputs.declare(declarer);
    }

    @Override
    public Map<String, Object> getComponentConfiguration() {
        return Map.of();
    }

    /**
     * Converts a script's output to the drawing's types. If values do not fit their stream, the input is failed when the
     * script acks it, because an exception here would end the worker on every replay. Only ShellBolt's reader thread calls
     * this.
     */
    private static final class TypingCollector extends OutputCollector {
        private final Outputs outputs;
        private final IdentityHashMap<Tuple, RuntimeException> mismatches = new IdentityHashMap<>();

        TypingCollector(OutputCollector collector, Outputs outputs) {
            super(collector);
            this.outputs = outputs;
        }

        @Override
        public List<Integer> emit(String stream, Collection<Tuple> anchors, List<Object> values) {
            List<Object> typed;
            try {
                typed = outputs.fromJson(stream, values);
            } catch (IllegalArgumentException e) {
                if (anchors.isEmpty()) {
                    reportError(e);
                }
                anchors.forEach(anchor -> mismatches.putIfAbsent(anchor, e));
                return List.of();
            }
            return super.emit(stream, anchors, typed);
        }

        @Override
        public void ack(Tuple input) {
            RuntimeException mismatch = mismatches.remove(input);
            if (mismatch == null) {
                super.ack(input);
            } else {
                reportError(mismatch);
                super.fail(input);
            }
        }

        @Override
        public void fail(Tuple input) {
            mismatches.remove(input);
            super.fail(input);
        }
    }
}
