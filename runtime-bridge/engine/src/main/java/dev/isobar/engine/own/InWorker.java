package dev.isobar.engine.own;

import dev.isobar.api.Secrets;
import dev.isobar.engine.host.Tasks;
import java.io.Serializable;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.jspecify.annotations.Nullable;

/**
 * A proxy for a component that takes a secret. It constructs the real component inside the worker, so that the secret is
 * never serialized.
 */
public abstract class InWorker<T extends IComponent> implements IComponent, ICredentialsListener {
    private static final long serialVersionUID = 1;

    /** Makes the real component. */
    @FunctionalInterface
    public interface Maker<T> extends Serializable {
        T make(Secrets secrets) throws Exception;
    }

    private final Outputs outputs;
    private final Maker<? extends T> maker;
    private transient @Nullable Map<String, String> credentials;
    private transient @Nullable Secrets secrets;
    private transient @Nullable T made;

    InWorker(Outputs outputs, Maker<? extends T> maker) {
        this.outputs = outputs;
        this.maker = maker;
    }

    final T make() {
        secrets = Tasks.renewed(secrets, credentials);
        T component = OwnClass.make(maker, secrets);
        made = component;
        setCredentials(credentials);
        return component;
    }

    /** Adds the component's own config, which Storm collected before the real component existed. */
    static Map<String, Object> withOwnConfig(Map<String, Object> config, IComponent component) {
        Map<String, Object> all = new HashMap<>(config);
        all.putAll(Objects.requireNonNullElse(component.getComponentConfiguration(), Map.of()));
        return all;
    }

    @Override
    public final void setCredentials(@Nullable Map<String, String> fresh) {
        credentials = fresh;
        secrets = Tasks.renewed(secrets, fresh);
        if (made instanceof ICredentialsListener listener) {
            listener.setCredentials(fresh);
        }
    }

    @Override
    public final void declareOutputFields(OutputFieldsDeclarer declarer) {
        outputs.declare(declarer);
    }

    @Override
    public final Map<String, Object> getComponentConfiguration() {
        return outputs.config();
    }
}
