package dev.isobar.engine.own;

import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.IRichBolt;
import org.apache.storm.tuple.Tuple;

/** A bolt, of any of Storm's kinds, that is made when its task is prepared. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first, in the worker.
public final class InWorkerBolt extends InWorker<IComponent> implements IRichBolt {
    private static final long serialVersionUID = 1;

    private final Class<? extends IComponent> type;

    private transient IRichBolt executor;

    public <T extends IComponent> InWorkerBolt(Class<T> type, Outputs outputs, Maker<T> maker) {
        super(outputs, maker);
        this.type = type;
    }

    boolean is(Class<?> kind) {
        return kind.isAssignableFrom(type);
    }

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector collector) {
        IComponent bolt = make();
        executor = OwnCodeBuilder.executorFor(bolt);
        executor.prepare(withOwnConfig(config, bolt), context, collector);
    }

    @Override
    public void execute(Tuple tuple) {
        executor.execute(tuple);
    }

    @Override
    public void cleanup() {
        executor.cleanup();
    }
}
