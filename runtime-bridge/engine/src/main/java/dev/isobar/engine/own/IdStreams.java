package dev.isobar.engine.own;

import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Streams;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.StreamInfo;
import org.apache.storm.grouping.CustomStreamGrouping;
import org.apache.storm.utils.Utils;

/** Adds the hidden record id field to the streams of raw bolts that are downstream of a hosted component. */
final class IdStreams {
    private IdStreams() {}

    /** Call before {@link #extend}, while only hosted components have the field. Each has it at least on its errors stream. */
    static boolean isHosted(ComponentCommon component) {
        return component.get_streams().values().stream().anyMatch(IdStreams::hasId);
    }

    /** Adds the field, and returns the names of the raw bolts that got it. */
    static Set<String> extend(StormTopology topology) {
        Set<String> reached = new HashSet<>();
        for (int before = -1; reached.size() > before; ) {
            before = reached.size();
            topology.get_bolts().forEach((id, bolt) -> {
                ComponentCommon common = bolt.get_common();
                if (!isHosted(common)
                        && common.get_inputs().keySet().stream().anyMatch(input -> hasId(topology, input))
                        && reached.add(id)) {
                    extend(common);
                }
            });
        }
        for (Bolt bolt : topology.get_bolts().values()) {
            Map<GlobalStreamId, Grouping> inputs = bolt.get_common().get_inputs();
            inputs.replaceAll((input, grouping) -> hasId(topology, input) ? wrapped(grouping) : grouping);
        }
        return reached;
    }

    private static void extend(ComponentCommon bolt) {
        bolt.get_streams().forEach((name, stream) -> {
            if (Streams.carriesRows(name)) {
                List<String> fields = new ArrayList<>(stream.get_output_fields());
                fields.add(StreamNames.ORIGIN_FIELD);
                stream.set_output_fields(fields);
            }
        });
        bolt.put_to_streams(StreamNames.REJECTED, new StreamInfo(List.of(), false));
    }

    /** Wraps only the user's groupings: Storm's pick their fields by name, and the engine's need the id. */
    private static Grouping wrapped(Grouping grouping) {
        if (!grouping.is_set_custom_serialized()) {
            return grouping;
        }
        CustomStreamGrouping custom =
                Utils.javaDeserialize(grouping.get_custom_serialized(), CustomStreamGrouping.class);
        return custom.getClass()
                        .getName()
                        .matches("(org\\.apache\\.storm\\.grouping|dev\\.isobar\\.engine\\.host)\\..*")
                ? grouping
                : Grouping.custom_serialized(Utils.javaSerialize(new GroupingWrapper(custom)));
    }

    private static boolean hasId(StormTopology topology, GlobalStreamId input) {
        String from = input.get_componentId();
        // Storm adds its own components later.
        return (topology.get_bolts().containsKey(from) || topology.get_spouts().containsKey(from))
                && Utils.getComponentCommon(topology, from).get_streams().entrySet().stream()
                        .anyMatch(stream -> stream.getKey().equals(input.get_streamId()) && hasId(stream.getValue()));
    }

    private static boolean hasId(StreamInfo stream) {
        return stream.get_output_fields().contains(StreamNames.ORIGIN_FIELD);
    }
}
