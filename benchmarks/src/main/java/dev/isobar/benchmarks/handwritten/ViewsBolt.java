package dev.isobar.benchmarks.handwritten;

import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;

/** Parses, filters, projects and looks up. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
final class ViewsBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1;

    private final String campaigns;
    private transient ViewParser parser;
    private transient OutputCollector collector;

    ViewsBolt(String campaigns) {
        this.campaigns = campaigns;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("campaign", "time"));
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        parser = new ViewParser(campaigns);
        collector = output;
    }

    @Override
    public void execute(Tuple tuple) {
        ViewParser.View view = parser.parse(tuple.getString(0));
        if (view != null) {
            collector.emit(tuple, new Values(view.campaign(), view.time()));
        }
        collector.ack(tuple);
    }
}
