package dev.isobar.benchmarks.handwritten;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Emits each event with its number as the message id, and again if it fails. */
@SuppressWarnings("NullAway.Init") // Storm calls open() first.
final class EventSpout extends BaseRichSpout {
    private static final long serialVersionUID = 1;

    private final Events events;
    private transient SpoutOutputCollector collector;
    private transient Queue<Long> failed;
    private transient long next;

    EventSpout(Events events) {
        this.events = events;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("text"));
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
        collector = output;
        failed = new ArrayDeque<>();
    }

    @Override
    public void nextTuple() {
        if (!failed.isEmpty()) {
            emit(failed.remove());
        } else if (next < events.count()) {
            emit(next++);
        }
    }

    private void emit(long number) {
        collector.emit(new Values(events.get(number).json()), number);
    }

    @Override
    public void fail(Object id) {
        failed.add((Long) id);
    }
}
