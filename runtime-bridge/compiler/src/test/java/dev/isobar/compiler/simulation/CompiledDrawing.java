package dev.isobar.compiler.simulation;

import static java.util.stream.Collectors.toMap;

import dev.isobar.components.probe.protocol.ConfigKeys;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.daemon.StormCommon;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.serialization.KryoValuesDeserializer;
import org.apache.storm.serialization.KryoValuesSerializer;
import org.apache.storm.tuple.Fields;
import org.apache.storm.utils.ObjectReader;

/** One edition of a drawing, as Nimbus would get it. */
final class CompiledDrawing {
    private final Drawing drawing;
    private final Edition edition;
    private final ClassLoader classes;
    private final StormTopology topology;
    private final Map<String, Object> config = new HashMap<>();
    private final Map<String, Map<String, Object>> componentConfigs = new HashMap<>();
    private final Map<String, Map<String, Fields>> fields = new HashMap<>();
    private final Map<String, Integer> taskCounts = new TreeMap<>();
    private final KryoValuesSerializer serializer;
    private final KryoValuesDeserializer deserializer;

    CompiledDrawing(Drawing drawing, Edition edition, Class<?> generated, Map<String, Object> defaults)
            throws Exception {
        this.drawing = drawing;
        this.edition = edition;
        this.classes = generated.getClassLoader();
        this.topology = (StormTopology) generated.getMethod("topology").invoke(null);
        StormCommon.validateBasic(topology);
        StormCommon.validateStructure(topology);
        config.putAll(defaults);
        config.putAll((Config) generated.getMethod("config").invoke(null));
        config.put(Config.TOPOLOGY_NAME, "simulated");
        config.put(ConfigKeys.DEPLOYMENT, "simulated");
        StormCommon.allComponents(topology).forEach((id, component) -> {
            componentConfigs.put(id, StormCommon.componentConf(component));
            taskCounts.put(id, ObjectReader.getInt(componentConfigs.get(id).get(Config.TOPOLOGY_TASKS)));
            fields.put(
                    id,
                    StormCommon.getComponentCommon(component).get_streams().entrySet().stream()
                            .collect(toMap(
                                    Map.Entry::getKey,
                                    stream -> new Fields(stream.getValue().get_output_fields()))));
        });
        this.serializer = new KryoValuesSerializer(config);
        this.deserializer = new KryoValuesDeserializer(config);
    }

    Drawing drawing() {
        return drawing;
    }

    Edition edition() {
        return edition;
    }

    ClassLoader classes() {
        return classes;
    }

    StormTopology topology() {
        return topology;
    }

    Map<String, Object> config() {
        return config;
    }

    Map<String, Object> config(String component) {
        return componentConfigs.get(component);
    }

    Map<String, Map<String, Fields>> fields() {
        return fields;
    }

    Map<String, Integer> taskCounts() {
        return taskCounts;
    }

    boolean isSpout(String component) {
        return topology.get_spouts().containsKey(component);
    }

    byte[] serialized(String component) {
        return isSpout(component)
                ? topology.get_spouts().get(component).get_spout_object().get_serialized_java()
                : topology.get_bolts().get(component).get_bolt_object().get_serialized_java();
    }

    /** As a tuple's values arrive in another worker. */
    List<Object> throughKryo(List<Object> values) {
        return deserializer.deserialize(serializer.serialize(values));
    }
}
