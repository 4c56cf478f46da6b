package dev.isobar.components.flux;

import java.util.Map;
import org.apache.storm.generated.GlobalStreamId;
import org.apache.storm.generated.StormTopology;
import org.apache.storm.utils.Utils;

/** Gives a Flux file the spouts, bolts, groupings and hooks of a generated topology, which Flux cannot construct itself. */
public final class Drawing {
    private final StormTopology topology;

    /** Takes the name of the generated class. */
    public Drawing(String className) throws ReflectiveOperationException {
        topology =
                (StormTopology) Class.forName(className).getMethod("topology").invoke(null);
    }

    public static DrawnSpout spout(Drawing drawing, String id) {
        return new DrawnSpout(find(drawing.topology.get_spouts(), id, "spout " + id));
    }

    public static DrawnBolt bolt(Drawing drawing, String id) {
        return new DrawnBolt(find(drawing.topology.get_bolts(), id, "bolt " + id));
    }

    public static Object grouping(Drawing drawing, String from, String stream, String to) {
        var inputs = find(drawing.topology.get_bolts(), to, "bolt " + to)
                .get_common()
                .get_inputs();
        var grouping = find(inputs, new GlobalStreamId(from, stream), "wire from " + from + " to " + to);
        return Utils.javaDeserialize(grouping.get_custom_serialized(), Object.class);
    }

    public static Object hook(Drawing drawing, int position) {
        return Utils.javaDeserialize(
                Utils.toByteArray(
                        drawing.topology.get_worker_hooks().get(position).duplicate()),
                Object.class);
    }

    private static <K, V> V find(Map<K, V> parts, K key, String what) {
        V part = parts.get(key);
        if (part == null) {
            throw new IllegalArgumentException(
                    "The jar's topology has no " + what + ". Export the Flux file and the jar from the same drawing");
        }
        return part;
    }
}
