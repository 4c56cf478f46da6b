package dev.isobar.compiler.flux;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.isobar.compiler.Build;
import dev.isobar.compiler.config.ConfigObjects;
import dev.isobar.components.flux.Drawing;
import dev.isobar.components.probe.protocol.ProbeConfig;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Settings;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.flux.FluxText;
import dev.isobar.model.own.Recipe;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.storm.Config;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;

/**
 * Writes Flux that takes its spouts and bolts from the topology in the exported jar, so that they keep what Flux cannot
 * express.
 */
final class DrawnFlux {
    private static final String DRAWING = "isobar-drawing";

    private DrawnFlux() {}

    static void declare(FluxText text, String className) {
        text.component(
                DRAWING, new Recipe(Drawing.class.getName(), "", List.of(new Argument.Quoted(className)), List.of()));
    }

    /** Switches on the probe that the exported jar has. The cluster is not known, so Storm's defaults stand in for it. */
    static Settings withProbe(Settings settings) {
        Map<String, Object> before = new HashMap<>();
        settings.values().forEach((key, value) -> before.put(key, ConfigObjects.toObject(value)));
        if (ProbeConfig.isOff(before)) {
            return settings;
        }
        Map<String, Object> after = new TreeMap<>(before);
        ProbeConfig.addTo(after, Utils.readDefaultConfig());
        after.entrySet().removeAll(before.entrySet());
        Map<String, ConfigValue> all = new LinkedHashMap<>(settings.values());
        after.forEach((key, value) -> all.put(key, ConfigObjects.toValue(value)));
        return new Settings(all);
    }

    static Recipe vertex(boolean isSpout, String id) {
        return part(isSpout ? "spout" : "bolt", new Argument.Quoted(id));
    }

    /** Read from the built topology, so that it has the hosts' signals as well as the drawing's wires. */
    static FluxText of(Build build, String className, List<String> order) throws IOException {
        StormTopology topology = Utils.thriftDeserialize(StormTopology.class, Files.readAllBytes(build.topology()));
        ConfigValue config = ConfigObjects.toValue(new ObjectMapper().readValue(build.config(), TreeMap.class));
        FluxText text = new FluxText(
                build.name(), withProbe(new Settings(((ConfigValue.Entries) config).entries())), Optional.empty());
        declare(text, className);
        List<String> ids = Stream.concat(
                        topology.get_spouts().keySet().stream(), topology.get_bolts().keySet().stream())
                .sorted(Comparator.comparing((String id) -> order.contains(id) ? order.indexOf(id) : order.size())
                        .thenComparing(id -> id))
                .toList();
        for (String id : ids) {
            ComponentCommon common = Utils.getComponentCommon(topology, id);
            boolean isSpout = topology.get_spouts().containsKey(id);
            Map<ParallelismField, String> counts = new HashMap<>(
                    Map.of(ParallelismField.EXECUTORS, String.valueOf(Math.max(1, common.get_parallelism_hint()))));
            if (Utils.parseJson(common.get_json_conf()).get(Config.TOPOLOGY_TASKS) instanceof Number tasks) {
                counts.put(ParallelismField.TASKS, String.valueOf(tasks.intValue()));
            }
            text.vertex(isSpout, id, vertex(isSpout, id), counts, Settings.DEFAULT, Settings.DEFAULT);
            new TreeMap<>(common.get_inputs())
                    .forEach((input, grouping) -> stream(text, input, id, grouping(grouping)));
        }
        for (int position = 0; position < topology.get_worker_hooks_size(); position++) {
            text.hook("hook-" + (position + 1), part("hook", new Argument.Word(String.valueOf(position))));
        }
        return text;
    }

    private static void stream(FluxText text, GlobalStreamId input, String to, Grouping grouping) {
        String from = input.get_componentId();
        String stream = input.get_streamId();
        Recipe custom =
                part("grouping", new Argument.Quoted(from), new Argument.Quoted(stream), new Argument.Quoted(to));
        boolean isCustom = grouping.kind() == Grouping.Kind.CUSTOM;
        text.stream(new Wire(from, stream, to, grouping), isCustom ? Optional.of(custom) : Optional.empty());
    }

    private static Grouping grouping(org.apache.storm.generated.Grouping thrift) {
        return switch (thrift.getSetField()) {
            case FIELDS ->
                thrift.get_fields().isEmpty()
                        ? Grouping.of(Grouping.Kind.GLOBAL)
                        : Grouping.fields(thrift.get_fields());
            case SHUFFLE -> Grouping.SHUFFLE;
            case ALL -> Grouping.of(Grouping.Kind.ALL);
            case NONE -> Grouping.of(Grouping.Kind.NONE);
            case DIRECT -> Grouping.of(Grouping.Kind.DIRECT);
            case LOCAL_OR_SHUFFLE -> Grouping.of(Grouping.Kind.LOCAL_OR_SHUFFLE);
            case CUSTOM_OBJECT, CUSTOM_SERIALIZED -> Grouping.of(Grouping.Kind.CUSTOM);
        };
    }

    private static Recipe part(String factory, Argument... which) {
        return new Recipe(
                Drawing.class.getName(),
                factory,
                Stream.concat(Stream.of(new Argument.Reference(DRAWING)), Stream.of(which))
                        .toList(),
                List.of());
    }
}
