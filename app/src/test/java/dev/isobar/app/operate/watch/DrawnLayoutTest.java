package dev.isobar.app.operate.watch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class DrawnLayoutTest {
    @Test
    void aWireOfKeyGroupsHasTheGroupingThatWasDrawn() {
        Plan plan = new Plan(
                List.of(),
                List.of(),
                List.of(new Plan.Regrouped("in", "default", "count", "partial-key", List.of("k"), List.of("k"))));
        DrawnLayout drawn = DrawnLayout.of(new TopologyConfig(Map.of("isobar.plan", plan.json())), Optional.empty());
        GroupingReading custom = GroupingReading.named("custom_serialized");

        assertThat(drawn.label(new Wire.Id("in", "default", "count"), custom)).isEqualTo("partial-key: k");
        assertThat(drawn.label(new Wire.Id("in", "default", "own"), custom)).isEqualTo("custom");
    }
}
