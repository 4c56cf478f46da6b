package dev.isobar.benchmarks.freshness;

import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Emits one tuple for each millisecond since a given time, so an emitted count shows when that count was read. */
@SuppressWarnings("NullAway.Init") // Storm calls open() first, in the worker.
final class ClockSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    private final long startMillis;
    private transient SpoutOutputCollector collector;
    private transient long emitted;

    ClockSpout(long startMillis) {
        this.startMillis = startMillis;
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
        collector = output;
    }

    @Override
    public void nextTuple() {
        if (emitted < System.currentTimeMillis() - startMillis) {
            collector.emit(new Values(++emitted));
        }
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("millis"));
    }
}
