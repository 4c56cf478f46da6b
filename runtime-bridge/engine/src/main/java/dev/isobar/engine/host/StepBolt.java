package dev.isobar.engine.host;

import dev.isobar.api.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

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
    private transient SlowTuple slow;
    private transient Supplier<Backlog> backlogs;
    private transient @Nullable ChainBacklog backlog;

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
        slow = SlowTuple.of(context, output);
        backlogs = () -> new Backlog(context, output, secrets(), Optional.empty());
        if (!chain.isLoaded()) {
            backlog = new ChainBacklog(chain, backlogs.get());
        }
    }

    @Override
    protected void take(Tuple tuple) {
        if (backlog == null || !backlog.takes(tuple)) {
            backlog = null;
            slow.busyWith(tuple);
            if (!chain.execute(tuple)) {
                backlog = new ChainBacklog(chain, backlogs.get());
                backlog.add(tuple);
            }
            slow.busyWith(null);
        }
    }

    @Override
    public void cleanup() {
        if (backlog != null) {
            backlog.stop();
        }
        slow.stop();
        chain.close();
    }
}
