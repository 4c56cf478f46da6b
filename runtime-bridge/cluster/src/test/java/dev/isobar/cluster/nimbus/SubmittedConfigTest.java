package dev.isobar.cluster.nimbus;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.probe.protocol.ProbeNames;
import java.util.List;
import java.util.Map;
import org.apache.storm.Config;
import org.junit.jupiter.api.Test;

class SubmittedConfigTest {
    private static final String CLUSTER = """
            {"storm.metrics.reporters": [{"class": "acme.Graphite"}],
             "storm.topology.metrics.system.reporters": [{"class": "acme.Billing"}]}""";

    @Test
    void theClustersReportersAreNotTheTopologysOwn() {
        assertThat(SubmittedConfig.ownPart(storedWith("acme.Graphite"), CLUSTER))
                .isEmpty();
        assertThat(SubmittedConfig.ownPart(storedWith("shop.Csv"), CLUSTER))
                .isEqualTo(Map.of(Config.TOPOLOGY_METRICS_REPORTERS, List.of(Map.of("class", "shop.Csv"))));
    }

    private static String storedWith(String reporter) {
        return """
                {"topology.metrics.reporters": [{"class": "%s"}, {"class": "%s"}, {"class": "acme.Billing"}]}""".formatted(reporter, ProbeNames.REPORTER_CLASS);
    }
}
