package dev.isobar.engine.launch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.probe.protocol.ConfigKeys;
import dev.isobar.components.probe.protocol.ProbeNames;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

class LaunchTest {
    @Test
    void theProbeIsSwitchedOnBesideTheTopologysOwnHooks() throws IOException {
        Config config = new Config();
        config.put(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of("acme.Hook"));

        assertThat(Launch.complete(config))
                .containsEntry(Config.TOPOLOGY_AUTO_TASK_HOOKS, List.of("acme.Hook", ProbeNames.HOOK_CLASS))
                .containsEntry(Config.TOPOLOGY_METRICS_REPORTERS, List.of(Map.of("class", ProbeNames.REPORTER_CLASS)))
                .containsEntry(Config.TOPOLOGY_BOLT_WAIT_STRATEGY, ProbeNames.WAIT_STRATEGY_CLASS);
    }

    @Test
    void aDrawingCanLeaveItOff() throws IOException {
        Config config = new Config();
        config.put(ConfigKeys.PROBE, false);

        assertThat(Launch.complete(config)).containsOnlyKeys(ConfigKeys.PROBE);
    }
}
