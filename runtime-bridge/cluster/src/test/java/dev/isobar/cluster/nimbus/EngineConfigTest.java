package dev.isobar.cluster.nimbus;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class EngineConfigTest {
    private static final String BUNDLE =
            "{\"dev.isobar.engine.host.Bundle\":\"dev.isobar.engine.host.BundleSerializer\"}";

    @Test
    void leavesOnlyWhatTheUserSet() {
        assertThat(EngineConfig.without(Map.of(
                        "topology.spout.wait.strategy", "dev.isobar.engine.host.BackoffWait",
                        "topology.bolt.wait.strategy", "acme.Wait",
                        "isobar.bundle.records", "64",
                        "topology.kryo.register", "[\"acme.Order\"," + BUNDLE + "]")))
                .isEqualTo(Map.of(
                        "topology.bolt.wait.strategy", "acme.Wait", "topology.kryo.register", "[\"acme.Order\"]"));
        assertThat(EngineConfig.without(Map.of("topology.kryo.register", BUNDLE)))
                .isEmpty();
    }
}
