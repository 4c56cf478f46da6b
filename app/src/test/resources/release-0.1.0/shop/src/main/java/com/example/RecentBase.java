// Isobar keeps this file in step with the drawing. Do not edit it. Checksum 9edc01cb
package com.example;

import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseWindowedBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.windowing.TupleWindow;

public abstract class RecentBase extends BaseWindowedBolt {
    /** One tuple, with a getter for each of its fields. */
    public record Input(Tuple tuple) {
        private Object get(String field) {
            return tuple.contains(field) ? tuple.getValueByField(field) : null;
        }

        public String item() {
            return (String) get("item");
        }
    }

    private transient OutputCollector collector;

    /** Called once in the worker, before any tuple. */
    protected void prepare(Map<String, Object> config, TopologyContext context) {}

    /** What it emits is anchored to all the inputs. Storm acks each once it has left the last window that holds it. */
    protected abstract void process(List<Input> inputs, TupleWindow window);

    @Override
    public final void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        prepare(config, context);
    }

    @Override
    public final void execute(TupleWindow window) {
        process(window.get().stream().map(Input::new).toList(), window);
    }

    @Override
    public final void declareOutputFields(OutputFieldsDeclarer declarer) {
    }
}
