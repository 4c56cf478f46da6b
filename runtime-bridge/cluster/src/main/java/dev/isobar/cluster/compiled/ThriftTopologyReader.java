package dev.isobar.cluster.compiled;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.cluster.compiled.CompiledTopology.Output;
import dev.isobar.cluster.compiled.CompiledTopology.Part;
import dev.isobar.cluster.compiled.CompiledTopology.Subscription;
import dev.isobar.cluster.compiled.SerializedObjects.Instance;
import dev.isobar.cluster.counting.SystemStreams;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.nimbus.EngineConfig;
import dev.isobar.cluster.nimbus.ThriftStructure;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.RegroupedWires;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.submit.Submission;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.storm.Config;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.ComponentObject;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.SpoutSpec;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.grouping.PartialKeyGrouping;
import org.jspecify.annotations.Nullable;

/** Reads a {@link CompiledTopology} from a topology's Thrift form. */
final class ThriftTopologyReader {
    private static final ObjectMapper JSON = new ObjectMapper();

    private ThriftTopologyReader() {}

    static CompiledTopology read(Submission submission) throws ClusterException {
        StormTopology topology = ThriftStructure.topologyOf(submission);
        ThriftStructure structure = ThriftStructure.of(topology);
        try {
            Map<String, Part> parts = new TreeMap<>();
            for (Map.Entry<String, ThriftStructure.Part> part :
                    structure.components().entrySet()) {
                parts.put(part.getKey(), part(topology, part.getKey(), part.getValue()));
            }
            return new CompiledTopology(
                    parts,
                    subscriptions(
                            topology, structure, new TopologyConfig(ThriftStructure.config(submission.configJson()))),
                    config(submission.configJson()),
                    extras(topology));
        } catch (JsonProcessingException e) {
            throw new ClusterException("A config in \"%s\" is not JSON.".formatted(submission.name()), e);
        }
    }

    private static Part part(StormTopology topology, String id, ThriftStructure.Part size)
            throws JsonProcessingException {
        SpoutSpec spout = topology.get_spouts().get(id);
        Bolt bolt = topology.get_bolts().get(id);
        ComponentCommon common = bolt == null ? requireNonNull(spout).get_common() : bolt.get_common();
        ComponentObject object = bolt == null ? requireNonNull(spout).get_spout_object() : bolt.get_bolt_object();
        Map<String, String> config = config(common.get_json_conf());
        config.remove(Config.TOPOLOGY_TASKS);
        List<Output> outputs = new TreeMap<>(common.get_streams())
                .entrySet().stream()
                        .filter(stream -> SystemStreams.carriesData(stream.getKey()))
                        .map(stream -> new Output(
                                stream.getKey(),
                                List.copyOf(stream.getValue().get_output_fields()),
                                stream.getValue().is_direct()))
                        .toList();
        return new Part(id, size.kind(), size.executors(), size.tasks(), outputs, Implementation.of(object), config);
    }

    /** Where Isobar replaced the drawn grouping with its own class, the subscription shows the drawn grouping. */
    private static List<Subscription> subscriptions(
            StormTopology topology, ThriftStructure structure, TopologyConfig config) {
        Chains chains = Chains.of(config);
        RegroupedWires regrouped = RegroupedWires.of(config);
        return structure.wires().stream()
                .map(wire -> regrouped
                        .drawn(chains.drawn(wire.from()), wire.to())
                        .map(drawn -> new Subscription(
                                new WireReading(wire.from(), wire.to(), drawn), Optional.empty(), List.of()))
                        .orElseGet(() -> subscription(topology, wire)))
                .toList();
    }

    private static Subscription subscription(StormTopology topology, WireReading wire) {
        Grouping grouping = requireNonNull(requireNonNull(topology.get_bolts().get(wire.to()))
                .get_common()
                .get_inputs()
                .get(new GlobalStreamId(wire.from().component(), wire.from().stream())));
        if (!grouping.is_set_custom_serialized()) {
            return new Subscription(
                    wire,
                    grouping.is_set_custom_object()
                            ? Implementation.of(ComponentObject.java_object(grouping.get_custom_object()))
                            : Optional.empty(),
                    List.of());
        }
        List<Instance> objects = SerializedObjects.read(grouping.get_custom_serialized());
        List<String> partialKey = objects.stream()
                .limit(1)
                .filter(object -> object.className.equals(PartialKeyGrouping.class.getName()))
                .flatMap(object -> object.field("fields").flatMap(fields -> fields.field("fields")).stream())
                .flatMap(names -> names.items(String.class).stream())
                .toList();
        return new Subscription(wire, Implementation.of(objects), partialKey);
    }

    private static Map<String, String> config(@Nullable String json) throws JsonProcessingException {
        Map<String, String> values = new TreeMap<>();
        JSON.readTree(Objects.requireNonNullElse(json, "{}"))
                .properties()
                .forEach(setting ->
                        values.put(setting.getKey(), setting.getValue().toString()));
        return EngineConfig.without(values);
    }

    private static List<String> extras(StormTopology topology) {
        List<String> extras = new ArrayList<>();
        if (topology.get_worker_hooks_size() > 0) {
            for (ByteBuffer hook : topology.get_worker_hooks()) {
                byte[] bytes = new byte[hook.remaining()];
                hook.duplicate().get(bytes);
                extras.add("the worker hook "
                        + Implementation.of(SerializedObjects.read(bytes))
                                .map(Implementation::className)
                                .orElse("of an unknown class"));
            }
        }
        if (topology.get_shared_memory_size() > 0) {
            extras.add("its requests for shared memory");
        }
        if (topology.get_dependency_jars_size() + topology.get_dependency_artifacts_size() > 0) {
            extras.add("the libraries that were submitted beside its jar");
        }
        new TreeMap<>(topology.get_bolts())
                .forEach((id, bolt) -> bolt.get_common().get_inputs().keySet().stream()
                        .filter(input -> input.get_componentId().startsWith("__"))
                        .forEach(input -> extras.add(
                                "the subscription of " + id + " to Storm's stream " + input.get_streamId())));
        return extras;
    }
}
