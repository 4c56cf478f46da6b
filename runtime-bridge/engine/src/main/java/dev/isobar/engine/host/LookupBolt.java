package dev.isobar.engine.host;

import dev.isobar.api.Lookup;
import java.io.IOException;
import java.util.List;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Tuple;

/** Hosts a {@link Lookup} behind a {@link Backlog}, so that its tuples do not time out while it waits for its service. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class LookupBolt extends HostBolt {
    private static final long serialVersionUID = 1;

    private final Lookup lookup;

    private transient Chain chain;
    private transient Backlog backlog;

    public LookupBolt(Lookup lookup) {
        this.lookup = lookup;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, lookup);
    }

    @Override
    protected void start(TopologyContext context, OutputCollector output) {
        chain = new Chain(context, output, secrets(), lookup, List.of());
        backlog = new Backlog(context, output, secrets());
        backlog.start(this::lookUpNext);
    }

    @Override
    protected void take(Tuple tuple) {
        backlog.add(tuple);
    }

    private boolean lookUpNext() throws IOException {
        List<Tuple> batch = backlog.nextBatch(1);
        if (batch.isEmpty()) {
            return false;
        }
        chain.lookUp(batch.get(0));
        backlog.finishBatch();
        return true;
    }

    @Override
    public void cleanup() {
        backlog.stop();
        chain.close();
    }
}
