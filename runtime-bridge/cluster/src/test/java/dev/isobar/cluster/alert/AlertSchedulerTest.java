package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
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
    void ofTwoWindowsOneTellsAndTheOtherTakesOver() throws Exception {
        RuleFile file = new RuleFile(Files.writeString(home.resolve("alerts.yaml"), VERSION_1));
        BlockingQueue<AlertScheduler.Statuses> boards = new LinkedBlockingQueue<>();
        try (History history = new History(home.resolve("history"))) {
            AlertScheduler first = scheduler(file, history, board -> {});
            notices.take();
            try (AlertScheduler second = scheduler(file, history, boards::add)) {
                assertThat(boards.take().statuses())
                        .extracting(RuleStatus::evidence)
                        .containsExactly("another Isobar window is watching it");
                assertThat(notices).isEmpty();
                first.close();
                second.refresh();
                assertThat(notices.take().state()).isEqualTo(Notice.State.FIRING);
            }
        }
    }

    private AlertScheduler scheduler(RuleFile file, History history, Consumer<AlertScheduler.Statuses> listener) {
        return new AlertScheduler(
                file,
                historyKey -> new RuleChecker(
                        historyKey,
                        () -> {
                            throw new ClusterException("It is down.");
                        },
                        history,
                        InstantSource.system(),
                        notices::add),
                Duration.ofMillis(50),
                listener);
    }
}
