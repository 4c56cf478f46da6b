package dev.isobar.benchmarks.handwritten;

import dev.isobar.benchmarks.input.Scoreboard;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** A job's keyed step and its sink in one. It keeps its state in memory only, and acks each tuple at once. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
abstract class TallyingBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1;

    private final String scoreboard;
    private transient Scoreboard.Tally tally;
    private transient OutputCollector collector;

    TallyingBolt(String scoreboard) {
        this.scoreboard = scoreboard;
    }

    abstract void take(Tuple tuple);

    /** One of the job's streams has ended. */
    void ended(int stream) {}

    final void write(long rowHash) {
        tally.add(rowHash);
    }

    @Override
    public final void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    public final void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        tally = Scoreboard.open(scoreboard).tally();
        collector = output;
    }

    @Override
    public final void execute(Tuple tuple) {
        if (tuple.getSourceStreamId().equals(InputSpout.END)) {
            ended(tuple.getInteger(0));
        } else {
            take(tuple);
        }
        collector.ack(tuple);
    }
}
