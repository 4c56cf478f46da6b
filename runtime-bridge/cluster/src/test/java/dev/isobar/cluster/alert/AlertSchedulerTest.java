package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.rest.RestCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class AlertSchedulerTest {
    private static final String VERSION_1 = """
            version: 1
            rules:
            - id: "a"
              cluster: "prod"
              topology: "trends"
              measure: "silence"
              component: "sql sink"
              threshold: 0.5
              seconds: 0
              desktop: true
              webhook: "team"
            """;

    @TempDir
    Path home;

    private final BlockingQueue<Notice> notices = new LinkedBlockingQueue<>();

    @Test
    void aFileOfVersion1IsReadAndWrittenAlike() throws Exception {
        Path path = Files.writeString(home.resolve("alerts.yaml"), VERSION_1);
        RuleFile file = new RuleFile(path);
        Rule other = Rules.of(Rules.TRENDS, AlertMetric.LATENCY, 5, 5);

        file.put(other);
        assertThat(file.load())
                .extracting(Rule::sentence)
                .containsExactly("Silence of sql sink: at most 0.5 tuples a second", "Latency above 5 ms for 5 s");
        file.remove(other);
        assertThat(path).hasContent(VERSION_1);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "version: 1     | version: 2           | newer Isobar (format 2)",
                "version: 1     | ''                   | lacks \"version: 1\"",
                "seconds        | secs                 | seconds",
                "threshold: 0.5 | threshold: -1        | rule a: Threshold",
                "silence        | quiet                | alerts.yaml:6",
                "'\"prod\"'     | null                 | a rule needs",
                "team           | https://example.com/ | A webhook's name"
            })
    void aFileThatCannotBeUsedSaysWhyAndIsNotWrittenOver(String from, String to, String reason) throws Exception {
        Path path = Files.writeString(home.resolve("alerts.yaml"), VERSION_1.replace(from, to));

        assertThatThrownBy(() -> new RuleFile(path).put(Rules.of(Rules.TRENDS, AlertMetric.ERRORS, 0, 0)))
                .hasMessageContainingAll(path.toString(), reason);
        assertThat(path).hasContent(VERSION_1.replace(from, to));
    }

    @Test
    void ofTwoProcessesOneTellsAndTheOtherTakesOverWithoutTellingAgain() throws Exception {
        RuleFile file = new RuleFile(Files.writeString(home.resolve("alerts.yaml"), VERSION_1));
        BlockingQueue<AlertScheduler.Statuses> boards = new LinkedBlockingQueue<>();
        try (History history = new History(home.resolve("history"));
                ReplayServer ui = ReplayServer.start().serve("empty/")) {
            AlertScheduler first = scheduler(file, ui, history, board -> {});
            assertThat(notices.take().text()).startsWith("Alert: trends on prod");
            Rule added = Rules.of(new HistoryKey("prod", "orders"), AlertMetric.SILENCE, 0, 0);
            Rule quiet = Rules.of(Rules.TRENDS, AlertMetric.HEALTH, 0, 0);
            file.put(quiet);
            try (AlertScheduler second = scheduler(file, ui, history, boards::add)) {
                List<RuleStatus> seen = List.of();
                while (seen.isEmpty() || !seen.get(1).evidence().contains("another window")) {
                    seen = boards.take().statuses();
                }
                assertThat(seen.get(0).state()).isEqualTo(RuleStatus.State.FIRING);

                first.close();
                file.put(added);
                second.refresh();

                assertThat(notices.take().rule()).isEqualTo(added);
                assertThat(notices).isEmpty();
            }
        }
    }

    @Test
    void aCheckThatBreaksIsReported() throws Exception {
        RuleFile file = new RuleFile(Files.writeString(home.resolve("alerts.yaml"), VERSION_1));
        try (History history = new History(home.resolve("history"));
                ReplayServer ui = ReplayServer.start().serve("empty/");
                ClusterWatch watch = new ClusterWatch(
                        "prod",
                        ClusterWatch.Coverage.RULES,
                        () -> RestCluster.at(ui.address()),
                        file.incidents(),
                        history,
                        InstantSource.system(),
                        (notice, settled) -> {
                            throw new IllegalStateException("broken");
                        })) {
            ClusterWatch.Result result = watch.poll(Optional.of(file.load()));

            assertThat(result.fault()).get().asString().contains("could not be applied", "broken");
            assertThat(result.statuses()).extracting(RuleStatus::state).containsExactly(RuleStatus.State.UNKNOWN);
        }
    }

    private AlertScheduler scheduler(
            RuleFile file, ReplayServer ui, History history, Consumer<AlertScheduler.Statuses> listener) {
        Cluster cluster = RestCluster.at(ui.address());
        return new AlertScheduler(
                file,
                Set.of(),
                name -> new ClusterWatch(
                        name,
                        ClusterWatch.Coverage.RULES,
                        () -> cluster,
                        file.incidents(),
                        history,
                        InstantSource.system(),
                        (notice, settled) -> {
                            settled.run();
                            notices.add(notice);
                        }),
                Duration.ofMillis(50),
                listener);
    }
}
