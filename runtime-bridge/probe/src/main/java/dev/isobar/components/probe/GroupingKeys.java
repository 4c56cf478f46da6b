package dev.isobar.components.probe;

import java.util.List;
import java.util.Map;
import org.apache.storm.generated.Grouping;
import org.apache.storm.shade.net.minidev.json.JSONValue;

/** The fields by which a wire's tuples are dealt, among whose values the probe looks for hot keys. */
final class GroupingKeys {
    private GroupingKeys() {}

    /** To Storm, dealing by key group is a custom grouping. Its fields are in the plan that Isobar puts in the config. */
    static List<String> of(Grouping grouping, ComponentMeter.Source from, String to, Map<String, ?> config) {
        if (grouping.is_set_fields()) {
            return grouping.get_fields();
        }
        if (grouping.is_set_custom_serialized()
                && config.get("isobar.plan") instanceof String json
                && JSONValue.parse(json) instanceof Map<?, ?> plan
                && plan.get("regrouped") instanceof List<?> wires) {
            for (Object entry : wires) {
                if (entry instanceof Map<?, ?> wire
                        && from.component().equals(wire.get("from"))
                        && from.stream().equals(wire.get("stream"))
                        && to.equals(wire.get("to"))
                        && wire.get("key") instanceof List<?> key) {
                    return key.stream().map(String::valueOf).toList();
                }
            }
        }
        return List.of();
    }
}
