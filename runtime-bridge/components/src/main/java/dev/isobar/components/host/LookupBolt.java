package dev.isobar.components.host;

import dev.isobar.components.step.Lookup;
import dev.isobar.components.step.Secrets;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;

/** Hosts a {@link Lookup} as any other step, behind a {@link Backlog}. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class LookupBolt extends BaseRichBolt implements ICredentialsListener {
    private static final long serialVersionUID = 1;

    private final Lookup lookup;

    private transient Secrets secrets;
    private transient Chain chain;
    private transient Backlog backlog;

    public LookupBolt(Lookup lookup) {
        this.lookup = lookup;
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.secrets(credentials);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, lookup);
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        chain = new Chain(context, output, secrets, lookup, List.of());
        backlog = new Backlog(context, output, secrets);
        backlog.start(this::lookUpNext);
    }

    @Override
    public void execute(Tuple tuple) {
        backlog.add(tuple);
    }

    private void lookUpNext() throws IOException, InterruptedException {
        Tuple tuple = backlog.nextBatch(1).get(0);
        if (!Streams.isEnd(tuple)) {
            lookup.fetch(Streams.row(tuple));
        }
        chain.execute(tuple);
        backlog.finishBatch();
    }

    @Override
    public void cleanup() {
        backlog.stop();
        chain.close();
    }
}
