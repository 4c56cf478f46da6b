package dev.isobar.components.host;

import dev.isobar.components.step.Secrets;
import dev.isobar.components.step.Step;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** Hosts a {@link Step}: anchors what it emits, acks its input, and turns its exceptions into rejected records. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class StepBolt extends BaseRichBolt implements ICredentialsListener {
    private static final long serialVersionUID = 1;

    private final Step step;
    private transient Secrets secrets;
    private transient OutputCollector collector;
    private transient Emitter emitter;
    private transient Ends ends;

    public StepBolt(Step step) {
        this.step = step;
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.secrets(credentials);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, step);
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        collector = output;
        emitter = new Emitter(context, output);
        ends = new Ends(context);
        try {
            step.open(Tasks.of(context, secrets));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void execute(Tuple tuple) {
        if (Streams.isEnd(tuple)) {
            ends.passOn(tuple, collector);
        } else if (Streams.carriesRows(tuple.getSourceStreamId())) {
            apply(tuple);
        }
        collector.ack(tuple);
    }

    private void apply(Tuple tuple) {
        List<Emitter.Result> results = new ArrayList<>(1);
        try {
            step.apply(Streams.row(tuple), (stream, values) -> results.add(new Emitter.Result(stream, values)));
        } catch (Exception | StackOverflowError e) {
            emitter.reject(tuple, e);
            return;
        }
        emitter.results(tuple, results);
    }

    @Override
    public void cleanup() {
        try {
            step.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
