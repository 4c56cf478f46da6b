// Isobar keeps this file in step with the drawing. Do not edit it. Checksum b3e1cd34
package com.example;

import java.util.ArrayDeque;
import java.util.Map;
import java.util.Queue;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

public abstract class ItemsBase extends BaseRichSpout {
    private static final int MAX_REPLAYS = 10;
    private static final int ANY_TASK = -1;

    /** A tuple under way. One that fails is replayed, up to 10 times. */
    public static final class Sent {
        private final int task;
        private final String stream;
        private final Values values;
        private Runnable whenAcked = () -> {};
        private boolean acked;
        private int replays;

        private Sent(int task, String stream, Values values) {
            this.task = task;
            this.stream = stream;
            this.values = values;
        }

        /** Runs once the tuple is fully processed: the moment to commit it to the queue that it came from. */
        public void whenAcked(Runnable action) {
            whenAcked = action;
            if (acked) {
                action.run();
            }
        }
    }

    private transient SpoutOutputCollector collector;
    private transient Queue<Sent> failed;

    /** Called once in the worker, before the first call of next. */
    protected void open(Map<String, Object> config, TopologyContext context) {}

    /** Emits what is ready, if anything is. It must not block: acks arrive on the same thread. */
    protected abstract void next();

    protected final Sent emit(String item, Double price) {
        return send(new Sent(ANY_TASK, "default", new Values(item, price)));
    }

    private Sent send(Sent sent) {
        if (sent.task == ANY_TASK) {
            collector.emit(sent.stream, sent.values, sent);
        } else {
            collector.emitDirect(sent.task, sent.stream, sent.values, sent);
        }
        return sent;
    }

    @Override
    public final void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector collector) {
        this.collector = collector;
        this.failed = new ArrayDeque<>();
        open(config, context);
    }

    @Override
    public final void nextTuple() {
        if (failed.isEmpty()) {
            next();
        } else {
            send(failed.remove());
        }
    }

    @Override
    public final void ack(Object id) {
        Sent sent = (Sent) id;
        sent.acked = true;
        sent.whenAcked.run();
    }

    @Override
    public final void fail(Object id) {
        Sent sent = (Sent) id;
        if (sent.replays++ < MAX_REPLAYS) {
            failed.add(sent);
        } else {
            collector.reportError(new IllegalStateException("Gave up after " + MAX_REPLAYS + " replays: " + sent.values));
        }
    }

    @Override
    public final void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declareStream("default", new Fields("item", "price"));
    }
}
