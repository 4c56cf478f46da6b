package dev.isobar.engine.host;

import dev.isobar.api.Step;
import java.util.ArrayList;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/**
 * Hosts a {@link Step}, and any that are fused to it: anchors what they emit, acks the input, and turns their exceptions
 * into rejected records. A fused step's streams are named by {@link Streams#ofFused}.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class StepBolt extends HostBolt {
    private static final long serialVersionUID = 1;

    private final Step first;
    private final List<Chain.Link> fused = new ArrayList<>();

    private transient Chain chain;
    private transient ChainBacklog backlog;

    public StepBolt(Step first) {
        this.first = first;
    }

    /** Adds a step that takes the default stream of the one before it. */
    public StepBolt then(String id, Step step) {
        return branch(
                fused.isEmpty() ? Chain.FIRST : fused.get(fused.size() - 1).id(), Step.DEFAULT_STREAM, id, step);
    }

    /** Adds a step that takes a stream of an earlier one. The first step has the id of this bolt. */
    public StepBolt branch(String from, String stream, String id, Step step) {
        fused.add(new Chain.Link(from, stream, id, step));
        return this;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, first);
        fused.forEach(link -> Streams.declareFused(declarer, link.id(), link.step()));
    }

    @Override
    protected void start(TopologyContext context, OutputCollector output) {
        chain = new Chain(context, output, secrets(), first, fused);
        backlog = ChainBacklog.of(context, output, secrets(), chain);
    }

    @Override
    protected void take(Tuple tuple) {
        backlog.take(chain, tuple);
    }

    @Override
    public void cleanup() {
        backlog.stop();
        chain.close();
    }
}
