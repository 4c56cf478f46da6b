// Isobar keeps this file in step with the drawing. Do not edit it. Checksum 39ebcf01
package com.example;

import java.util.Map;
import org.apache.storm.state.KeyValueState;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseStatefulBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

public abstract class StockBase<K, V> extends BaseStatefulBolt<KeyValueState<K, V>> {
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
    private transient Tuple current;
    private transient KeyValueState<K, V> state;

    /** This task's state. Storm acks an input only once a checkpoint holds what it changed. */
    protected final KeyValueState<K, V> state() {
        return state;
    }

    /** Called once in the worker, before any tuple. */
    protected void prepare(Map<String, Object> config, TopologyContext context) {}

    /** What it emits is anchored to the input, which is acked when it returns. An exception fails the input. */
    protected abstract void process(Input input) throws Exception;

    /** Called for each tick tuple, if topology.tick.tuple.freq.secs is set. */
    protected void tick() throws Exception {}

    @Override
    public final void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        this.collector = collector;
        prepare(config, context);
    }

    @Override
    public final void execute(Tuple tuple) {
        current = tuple;
        try {
            if (TupleUtils.isTick(tuple)) {
                tick();
            } else {
                process(new Input(tuple));
            }
            collector.ack(tuple);
        } catch (Exception e) {
            collector.reportError(e);
            collector.fail(tuple);
        }
    }

    @Override
    public final void initState(KeyValueState<K, V> state) {
        this.state = state;
    }

    @Override
    public final void declareOutputFields(OutputFieldsDeclarer declarer) {
    }
}
