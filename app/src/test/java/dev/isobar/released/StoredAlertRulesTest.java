package dev.isobar.released;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.alert.AlertMetric;
import dev.isobar.cluster.alert.Rule;
import dev.isobar.cluster.alert.RuleFile;
import dev.isobar.cluster.alert.RuleScope;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.HistoryKey;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Alert rules from 0.1.0, one for each metric. */
class StoredAlertRulesTest {
    private final ReleaseFiles release;

    StoredAlertRulesTest(@TempDir Path folder) throws Exception {
        release = ReleaseFiles.copyTo(folder);
    }

    @Test
    void everyRuleKeepsItsValues() throws ClusterException {
        RuleScope prod = RuleScope.parse("prod", "orders");
        Optional<String> none = Optional.empty();
        Optional<String> chat = Optional.of("ops-chat");

        assertThat(new RuleFile(release.home().alertRules()).load())
                .containsExactly(
                        new Rule("errors", prod, AlertMetric.ERRORS, none, 0, Duration.ZERO, true, none),
                        new Rule(
                                "failures",
                                prod,
                                AlertMetric.FAILURES,
                                Optional.of("orders"),
                                0.5,
                                Duration.ofSeconds(30),
                                false,
                                chat),
                        new Rule(
                                "latency",
                                prod,
                                AlertMetric.LATENCY,
                                Optional.of("large"),
                                50,
                                Duration.ofMinutes(1),
                                true,
                                chat),
                        new Rule(
                                "capacity",
                                RuleScope.of(HistoryKey.inSandbox("orders")),
                                AlertMetric.CAPACITY,
                                none,
                                90,
                                Duration.ofMinutes(5),
                                true,
                                none),
                        new Rule(
                                "silence",
                                RuleScope.parse("http://lab.example.com:8080", "heartbeat"),
                                AlertMetric.SILENCE,
                                none,
                                1,
                                Duration.ofDays(1),
                                false,
                                none));
    }

    @Test
    void removingOneRuleKeepsTheOthers() throws ClusterException {
        RuleFile file = new RuleFile(release.home().alertRules());
        List<Rule> stored = file.load();

        file.remove(stored.get(0));

        assertThat(file.load()).isEqualTo(stored.subList(1, 5));
    }
}
