package dev.isobar.benchmarks.handwritten;

import dev.isobar.benchmarks.input.Job;
import dev.isobar.benchmarks.input.Scoreboard;
import java.io.Serializable;
import java.util.Map;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Values;

/** Emits each record with its number as the message id, and again if it fails. Once all are acked, it says so. */
@SuppressWarnings("NullAway.Init") // Storm calls open() first.
final class InputSpout extends BaseRichSpout {
    /** The Storm stream that tells of the end. Its one field is the job's stream that has ended. */
    static final String END = "end";

    private static final long serialVersionUID = 1;
    private static final int RECORDS_PER_CALL = 64;

    /** Makes the record with a number. */
    interface Maker extends Serializable {
        Values make(long number);
    }

    private final String scoreboard;
    private final Job job;
    private final int stream;
    private final Fields fields;
    private final Maker maker;
    private transient SpoutOutputCollector collector;
    private transient Scoreboard.Cursor cursor;
    private transient int pending;
    private transient boolean ended;

    InputSpout(String scoreboard, Job job, int stream, Fields fields, Maker maker) {
        this.scoreboard = scoreboard;
        this.job = job;
        this.stream = stream;
        this.fields = fields;
        this.maker = maker;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(fields);
        declarer.declareStream(END, new Fields("stream"));
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
        collector = output;
        cursor = Scoreboard.open(scoreboard).cursor(job, stream, 0, 1);
    }

    @Override
    public void nextTuple() {
        for (int i = 0; i < RECORDS_PER_CALL; i++) {
            long number = cursor.next();
            if (number < 0) {
                if (number == Scoreboard.Cursor.END && pending == 0 && !ended) {
                    ended = true;
                    collector.emit(END, new Values(stream));
                }
                return;
            }
            pending++;
            collector.emit(maker.make(number), number);
        }
    }

    @Override
    public void ack(Object id) {
        pending--;
    }

    @Override
    public void fail(Object id) {
        collector.emit(maker.make((Long) id), id);
    }
}
