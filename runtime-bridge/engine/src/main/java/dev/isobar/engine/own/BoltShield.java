package dev.isobar.engine.own;

import dev.isobar.engine.host.Streams;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.task.GeneralTopologyContext;
import org.apache.storm.task.IBolt;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;

/** What a worker runs in place of a bolt, outside whatever Storm has wrapped that in. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
final class BoltShield implements IBolt, ICredentialsListener {
    private static final long serialVersionUID = 1;

    private final IRichBolt wrapped;
    private final IRichBolt bolt;
    private final boolean hidesOrigin;

    private transient GeneralTopologyContext withoutOrigins;

    /** {@code wrapped} is {@code bolt}, or holds it. */
    BoltShield(IRichBolt wrapped, IRichBolt bolt, boolean hidesOrigin) {
        this.wrapped = wrapped;
        this.bolt = bolt;
        this.hidesOrigin = hidesOrigin;
    }

    /** The wrapper that Storm puts round each bolt of a topology with checkpoints does not pass these on. */
    @Override
    public void setCredentials(Map<String, String> credentials) {
        if (bolt instanceof ICredentialsListener listener) {
            listener.setCredentials(credentials);
        }
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        Map<String, Map<String, Fields>> fields = new HashMap<>();
        for (GlobalStreamId input : context.getThisSources().keySet()) {
            List<String> names = context.getComponentOutputFields(input).toList();
            names.remove(Streams.ORIGIN);
            fields.computeIfAbsent(input.get_componentId(), id -> new HashMap<>())
                    .put(input.get_streamId(), new Fields(names));
        }
        withoutOrigins = new GeneralTopologyContext(
                context.getRawTopology(),
                context.getConf(),
                context.getTaskToComponent(),
                context.getComponentIds().stream().collect(Collectors.toMap(id -> id, context::getComponentTasks)),
                fields,
                context.getStormId());
        wrapped.prepare(config, context, collector);
    }

    @Override
    public void execute(Tuple tuple) {
        wrapped.execute(
                hidesOrigin && tuple.contains(Streams.ORIGIN)
                        ? Tuples.withValues(
                                tuple,
                                withoutOrigins,
                                new ArrayList<>(tuple.getValues().subList(0, tuple.size() - 1)))
                        : tuple);
    }

    @Override
    public void cleanup() {
        wrapped.cleanup();
    }
}
