package dev.isobar.engine.host;

import dev.isobar.api.Secrets;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.TaskMeter;
import java.util.Map;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.jspecify.annotations.Nullable;

/** The base of the engine's bolts. It receives the topology's secrets, and counts tuples for the probe. */
@SuppressWarnings("NullAway.Init") // Storm sets the credentials first, in the worker.
public abstract class HostBolt extends BaseRichBolt implements ICredentialsListener {
    private static final long serialVersionUID = 1;

    private transient Secrets secrets;
    private transient TopologyContext task;
    private transient @Nullable TaskMeter meter;

    protected abstract void start(TopologyContext context, OutputCollector output);

    protected abstract void take(Tuple tuple);

    protected final Secrets secrets() {
        return secrets;
    }

    @Override
    public final void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.renewed(secrets, credentials);
    }

    @Override
    public final void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        task = context;
        meter = Probe.takeOver(context).orElse(null);
        start(context, meter == null ? output : meter.counting(output, Streams.isTracked(context)));
    }

    @Override
    public final void execute(Tuple tuple) {
        take(RedrivenTuple.is(tuple) ? RedrivenTuple.asInput(tuple, task) : tuple);
        if (meter != null) {
            meter.executed(tuple);
        }
    }
}
