package dev.isobar.components.flux;

import dev.isobar.api.Secrets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.apache.storm.Config;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.topology.IComponent;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** A component taken out of a built topology, with its streams and its own config. */
abstract class Drawn<T> implements IComponent, ICredentialsListener {
    private static final long serialVersionUID = 1;

    final T component;
    private final ComponentCommon common;
    private transient @Nullable Secrets secrets;

    Drawn(Class<T> type, ComponentObject object, ComponentCommon common) {
        this.component = Utils.javaDeserialize(object.get_serialized_java(), type);
        this.common = common;
    }

    /** The config with its secrets filled in. Only the component gets this copy; Storm shows and logs the original. */
    final Map<String, Object> revealed(Map<String, Object> config) {
        Map<String, Object> copy = new HashMap<>(config);
        copy.replaceAll((key, value) -> key.startsWith("isobar.") ? value : reveal(value));
        return copy;
    }

    private Object reveal(Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(this::reveal).collect(Collectors.toCollection(ArrayList::new));
        }
        if (value instanceof Map<?, ?> map) {
            Map<Object, Object> copy = new HashMap<>(map);
            copy.replaceAll((key, item) -> reveal(item));
            return copy;
        }
        return value instanceof String text
                ? Objects.requireNonNullElse(secrets, Secrets.NONE).reveal(text)
                : value;
    }

    @Override
    public final void setCredentials(@Nullable Map<String, String> credentials) {
        secrets = credentials == null ? null : new Secrets(credentials);
        if (component instanceof ICredentialsListener listener) {
            listener.setCredentials(credentials);
        }
    }

    @Override
    public final void declareOutputFields(OutputFieldsDeclarer declarer) {
        common.get_streams()
                .forEach((name, stream) ->
                        declarer.declareStream(name, stream.is_direct(), new Fields(stream.get_output_fields())));
    }

    /** Leaves out the number of tasks, which the Flux file sets. */
    @Override
    public final Map<String, Object> getComponentConfiguration() {
        Map<String, Object> config = new HashMap<>(Utils.parseJson(common.get_json_conf()));
        config.remove(Config.TOPOLOGY_TASKS);
        return config;
    }
}
