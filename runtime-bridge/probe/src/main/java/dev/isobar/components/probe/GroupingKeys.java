package dev.isobar.components.probe;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.Plan;
import java.util.List;
import java.util.Map;
import org.apache.storm.generated.Grouping;

/** Finds the fields by which a wire's tuples are partitioned. The probe looks for hot keys among their values. */
final class GroupingKeys {
    private GroupingKeys() {}

    /** Storm sees partitioning by key group as a custom grouping, so the key's fields come from the plan. */
    static List<String> of(Grouping grouping, ComponentMeter.Source from, String to, Map<String, ?> config) {
        if (grouping.is_set_fields()) {
            return grouping.get_fields();
        }
        if (grouping.is_set_custom_serialized() && config.get(ConfigKeys.PLAN) instanceof String json) {
            for (Plan.Regrouped wire : Plan.parse(json).map(Plan::regrouped).orElse(List.of())) {
                if (wire.key() != null
                        && wire.to().equals(to)
                        && from.equals(new ComponentMeter.Source(wire.from(), wire.stream()))) {
                    return wire.key();
                }
            }
        }
        return List.of();
    }
}
