package dev.isobar.engine.own;

import dev.isobar.api.Secrets;
import dev.isobar.components.probe.Tracer;
import dev.isobar.components.probe.Visit;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.components.probe.protocol.TraceReport.Outcome;
import dev.isobar.engine.host.Inputs;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.host.Tasks;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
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
import org.jspecify.annotations.Nullable;

/**
 * Wraps a raw bolt, outside any wrappers of Storm's own. It strips the record id from each input, and its
 * {@link IdCollector} adds an id to each output. A bolt that no ids reach runs unchanged.
 */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
final class BoltWrapper implements IBolt, ICredentialsListener {
    private static final long serialVersionUID = 1;

    private final IRichBolt wrapped;
    private final IRichBolt bolt;
    private final boolean windowed;

    private transient volatile @Nullable Secrets secrets;
    private transient GeneralTopologyContext withoutIds;
    private transient Inputs inputs;
    private transient Tracer tracer;
    private transient @Nullable PoisonRecords poison;

    /** {@code wrapped} is {@code bolt} itself, or Storm's wrapper around it. */
    BoltWrapper(IRichBolt wrapped, IRichBolt bolt, boolean windowed) {
        this.wrapped = wrapped;
        this.bolt = bolt;
        this.windowed = windowed;
    }

    /** Goes directly to the bolt, because Storm's CheckpointTupleForwarder does not pass credentials on. */
    @Override
    public void setCredentials(@Nullable Map<String, String> credentials) {
        secrets = Tasks.renewed(secrets, credentials);
        if (bolt instanceof ICredentialsListener listener) {
            listener.setCredentials(credentials);
        }
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        if (!context.getThisStreams().contains(StreamNames.REJECTED)) {
            wrapped.prepare(config, context, output);
            return;
        }
        Map<String, Map<String, Fields>> fields = new HashMap<>();
        for (GlobalStreamId input : context.getThisSources().keySet()) {
            List<String> names = context.getComponentOutputFields(input).toList();
            names.remove(StreamNames.ORIGIN_FIELD);
            fields.computeIfAbsent(input.get_componentId(), id -> new HashMap<>())
                    .put(input.get_streamId(), new Fields(names));
        }
        withoutIds = new GeneralTopologyContext(
                context.getRawTopology(),
                context.getConf(),
                context.getTaskToComponent(),
                context.getComponentIds().stream().collect(Collectors.toMap(id -> id, context::getComponentTasks)),
                fields,
                context.getStormId());
        inputs = new Inputs(context);
        tracer = Tracer.of(context);
        poison = new PoisonRecords(context, output, () -> Objects.requireNonNullElse(secrets, Secrets.NONE));
        // No warnings for a windowed bolt, whose card already shows that it is not exact.
        wrapped.prepare(config, context, new IdCollector(context, output, poison, !windowed));
    }

    @Override
    public void execute(Tuple tuple) {
        if (poison == null || !tuple.contains(StreamNames.ORIGIN_FIELD)) {
            wrapped.execute(tuple);
            return;
        }
        List<Object> values = new ArrayList<>(tuple.getValues().subList(0, tuple.size() - 1));
        RecordId id = inputs.id(tuple);
        Visit visit = tracer.visit(id, tuple);
        if (windowed) {
            visit.end(Outcome.HELD, "a window of Storm's own, whose results cannot be followed");
            // A windowed bolt's output and exceptions belong to a window, not to this record.
            wrapped.execute(Tuples.copy(tuple, withoutIds, values, tuple.getMessageId()));
            return;
        }
        Delivery delivery = new Delivery(tuple.getMessageId(), id, visit);
        Tuple input = Tuples.copy(tuple, withoutIds, values, delivery);
        poison.executing();
        try {
            wrapped.execute(input);
        } catch (RuntimeException | StackOverflowError | AssertionError e) {
            if (!poison.absorbs(input, delivery, e)) {
                throw e;
            }
        }
    }

    @Override
    public void cleanup() {
        wrapped.cleanup();
    }
}
