package dev.isobar.engine.redrive;

import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Streams;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.storm.generated.Bolt;
import org.apache.storm.generated.ComponentCommon;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.Grouping;
import org.apache.storm.generated.NullStruct;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.generated.StreamInfo;

/** Subscribes each bolt with a replay filter to the {@link StreamNames#LETTERS} of the cards before it. */
final class LetterWires {
    private LetterWires() {}

    static void addTo(StormTopology topology) {
        Map<String, ComponentCommon> components = new HashMap<>();
        topology.get_spouts().forEach((id, spout) -> components.put(id, spout.get_common()));
        topology.get_bolts().forEach((id, bolt) -> components.put(id, bolt.get_common()));
        topology.get_bolts().forEach((id, bolt) -> {
            Set<String> before = new HashSet<>();
            if (takesMarks(bolt)) {
                addFeeders(id, components, before);
            }
            components.forEach((sender, common) -> {
                if (before.contains(sender)
                        && !sender.equals(id)
                        && common.get_streams().containsKey(StreamNames.DONE)) {
                    common.put_to_streams(StreamNames.LETTERS, new StreamInfo(List.of("id"), false));
                    bolt.get_common()
                            .put_to_inputs(
                                    new GlobalStreamId(sender, StreamNames.LETTERS), Grouping.all(new NullStruct()));
                }
            });
        });
    }

    static boolean takesMarks(Bolt bolt) {
        return bolt.get_common().get_inputs().keySet().stream()
                .anyMatch(input -> input.get_streamId().equals(Streams.MARKS));
    }

    private static void addFeeders(String id, Map<String, ComponentCommon> components, Set<String> found) {
        ComponentCommon common = components.get(id);
        for (GlobalStreamId input :
                common == null ? Set.<GlobalStreamId>of() : common.get_inputs().keySet()) {
            if (Streams.carriesRows(input.get_streamId()) && found.add(input.get_componentId())) {
                addFeeders(input.get_componentId(), components, found);
            }
        }
    }
}
