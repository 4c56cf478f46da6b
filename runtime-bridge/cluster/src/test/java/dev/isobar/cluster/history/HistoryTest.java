package dev.isobar.cluster.history;

import static dev.isobar.cluster.history.Moments.START;
import static dev.isobar.cluster.history.Moments.TRENDS;
import static dev.isobar.cluster.history.Moments.at;
import static dev.isobar.cluster.history.Moments.record;
import static dev.isobar.cluster.reading.TopologyStatus.ACTIVE;
import static dev.isobar.cluster.reading.TopologyStatus.INACTIVE;
import static dev.isobar.cluster.reading.TopologyStatus.REBALANCING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.replay.Recordings;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @TempDir
    Path home;

    private Path folder;
    private History history;

    @BeforeEach
    void open() {
        folder = home.resolve("my history #1 100%");
        history = new History(folder);
    }

    @AfterEach
    void close() {
        history.close();
        assertThat(history.fault()).isEmpty();
    }

    @Test
    void readingMakesNoFile() throws Exception {
        assertThat(history.subjects()).isEmpty();
        assertThat(history.upTo(TRENDS, START)).isEmpty();
        assertThat(folder).doesNotExist();
    }

    @Test
    void aMomentComesBackAsItWasSeen() throws Exception {
        record(history, TRENDS, List.of(at(0), at(2), at(4)));
        history.close();
        history = new History(folder);

        LiveTopology kept = history.upTo(TRENDS, START.plusSeconds(3)).orElseThrow();

        Comparator<OptionalDouble> toSixDigits =
                (one, other) -> one.isPresent() == other.isPresent() && isClose(one.orElse(0), other.orElse(0)) ? 0 : 1;
        assertThat(kept)
                .usingRecursiveComparison()
                .withComparatorForType(toSixDigits, OptionalDouble.class)
                .withEqualsForType(HistoryTest::isClose, Double.class)
                .ignoringFieldsMatchingRegexes(".*\\.recent", ".*\\.stackTrace", "reading\\.config", "verdict\\.reason")
                .isEqualTo(at(2));
        assertThat(kept.components().get(0).recent())
                .extracting(LiveComponent.Sample::at)
                .containsExactly(START, START.plusSeconds(2));
        assertThat(history.from(TRENDS, START.plusSeconds(3))
                        .orElseThrow()
                        .reading()
                        .takenAt())
                .isEqualTo(START.plusSeconds(4));
        assertThat(history.subjects()).containsExactly(new StoredHistory(TRENDS, START, START.plusSeconds(4)));
    }

    @Test
    void noSettingMessageOrKeyIsKeptButTheProbesNumbersAre() throws Exception {
        LiveTopology seen = Moments.holding("Hunter2");
        record(history, TRENDS, List.of(seen));

        assertThat(MomentWriter.rest(seen).toString()).doesNotContain("Hunter2");
        assertThat(history.events(TRENDS, Instant.EPOCH, 10))
                .extracting(HistoryEvent::sentence)
                .containsExactly("Deployed", "Error: RuntimeException in store");
        LiveTopology kept = history.upTo(TRENDS, START).orElseThrow();
        assertThat(kept.components()
                        .get(0)
                        .reading()
                        .errors()
                        .get(0)
                        .stackTrace()
                        .lines())
                .containsExactly(
                        "java.lang.RuntimeException",
                        "(History keeps no messages. The worker's log has them.)",
                        "\tat com.example.Store.execute(Store.java:41)",
                        "Caused by: java.sql.SQLException",
                        "\tat java.base/java.lang.Thread.run(Thread.java:840)");
        assertThat(kept.vitals())
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes(".*\\.text")
                .isEqualTo(seen.vitals());
        assertThat(kept.reading().config().fromProbe()).isTrue();
        assertThat(kept.reading().config().hasProbe()).isTrue();
    }

    @Test
    void aRebalanceFromOutsideIsMarkedOnceAndIsNoRestart() throws Exception {
        record(history, TRENDS, Recordings.watch("rebalance"));

        assertThat(sentences()).containsExactly("Deployed", "Rebalanced: enrich 2 → 6");
    }

    @Test
    void aCrashLoopShowsItsRestartsAndErrors() throws Exception {
        List<LiveTopology> seen = Recordings.watch("crash-loop");
        record(history, TRENDS, seen);

        assertThat(sentences())
                .filteredOn("Worker restarted"::equals)
                .hasSize(seen.get(seen.size() - 1).restarts())
                .isNotEmpty();
        assertThat(history.events(TRENDS, Instant.EPOCH, 100))
                .anyMatch(event -> event.kind() == HistoryEvent.Kind.ERROR
                        && event.detail().endsWith(" in parse"));
        assertThat(history.overview(TRENDS, Duration.ofHours(1), Optional.empty())
                        .orElseThrow()
                        .points())
                .anyMatch(HistorySummary.Point::troubled);
    }

    @Test
    void whatTwoWatchesSeeAndIsobarDidIsMarkedOnce() throws Exception {
        Recording tab = history.record(TRENDS);
        Recording rule = history.record(TRENDS);
        history.mark(TRENDS, HistoryEvent.own(HistoryEvent.Kind.DEPLOYED, "trends-1", START.minusSeconds(5)));
        List<TopologyStatus> statuses = List.of(ACTIVE, INACTIVE, ACTIVE, INACTIVE, REBALANCING, INACTIVE, INACTIVE);
        for (int step = 0; step < statuses.size(); step++) {
            if (step == 3) {
                history.mark(
                        TRENDS, HistoryEvent.own(HistoryEvent.Kind.DEACTIVATED, "trends-1", START.plusSeconds(29)));
            }
            tab.see(at(10L * step, "trends-1", statuses.get(step), step / 6));
            rule.see(at(10L * step + 1, "trends-1", statuses.get(step), step / 6));
        }
        tab.gone(START.plusSeconds(70));
        rule.gone(START.plusSeconds(71));

        assertThat(sentences())
                .containsExactly(
                        "Deployed from Isobar",
                        "Deactivated",
                        "Activated",
                        "Deactivated from Isobar",
                        "Rebalanced",
                        "Worker restarted",
                        "Killed");
    }

    @Test
    void itGoesOnAcrossDeploysAndNotesWhatChangedWhileNobodyWatched() throws Exception {
        record(history, TRENDS, List.of(at(0), at(2)));
        record(history, TRENDS, List.of(at(600, "trends-1", INACTIVE, 0)));
        record(history, TRENDS, List.of(at(630, "trends-2", ACTIVE, 0), at(632, "trends-2", ACTIVE, 0)));

        assertThat(sentences()).containsExactly("Deployed", "Deactivated", "Deployed");
        assertThat(history.subjects()).hasSize(1);
        assertThat(history.trends(TRENDS, START, START.plusSeconds(640)).get("posts"))
                .extracting(sample -> sample.rates().equals(Rates.UNKNOWN))
                .containsSubsequence(false, true, false, true, false);
        assertThat(history.overview(TRENDS, Duration.ofMinutes(5), Optional.of(START))
                        .orElseThrow()
                        .to())
                .isEqualTo(START.plusSeconds(2));
    }

    @Test
    void aTimeInWhichATabWasHiddenIsAGap() throws Exception {
        record(history, TRENDS, List.of(at(0), at(2), at(4), at(104), at(106)));

        assertThat(history.upTo(TRENDS, START.plusSeconds(106))
                        .orElseThrow()
                        .components()
                        .get(0)
                        .recent())
                .extracting(LiveComponent.Sample::at)
                .containsExactly(START.plusSeconds(104), START.plusSeconds(106));
    }

    @Test
    void troubleIsMarkedAndKeptByItsCauseWithoutItsReason() throws Exception {
        List<LiveTopology> seen = Recordings.watch("crash-loop");
        record(history, TRENDS, seen);

        assertThat(sentences())
                .contains("Trouble: A worker has died, at \"parse\"", "Trouble: A worker keeps dying, at \"parse\"");
        assertThat(history.upTo(TRENDS, History.END_OF_TIME).orElseThrow().verdict())
                .isEqualTo(new Verdict(
                        Verdict.Cause.CRASH_LOOP, Optional.of("parse"), "A worker keeps dying, at \"parse\"."));
    }

    @Test
    void theLastThingSeenIsKeptThoughItCameTooSoon() throws Exception {
        record(history, TRENDS, List.of(at(0), Moments.holding("x")));

        assertThat(history.after(TRENDS, Instant.EPOCH, 10)).hasSize(2);
    }

    @Test
    void oldMomentsAreThinnedAndAtLastDropped() throws Exception {
        record(
                history,
                TRENDS,
                LongStream.range(0, 200).mapToObj(step -> at(step * 5)).toList());

        assertThat(keptAfter(Duration.ofMinutes(50))).hasSize(200);
        assertThat(keptAfter(Duration.ofHours(2))).hasSize(101);
        assertThat(keptAfter(Duration.ofHours(7))).hasSize(18);
        assertThat(keptAfter(Duration.ofDays(3))).containsExactly(0L, 895L, 995L);
        assertThat(keptAfter(Duration.ofDays(31))).isEmpty();
        assertThat(sentences()).isEmpty();
    }

    @Test
    void pastItsSizeTheOldestGoes() throws Exception {
        history = new History(folder, 300_000);
        record(history, TRENDS, LongStream.range(0, 400).mapToObj(Moments::at).toList());
        StoredHistory kept = history.subjects().get(0);
        history.close();

        assertThat(Files.size(folder.resolve("history.db"))).isBetween(100_000L, 300_000L);
        assertThat(kept.first()).isAfter(START.plusSeconds(100));
        assertThat(kept.last()).isEqualTo(START.plusSeconds(399));
    }

    @Test
    void whatIsForgottenIsOffTheDisk() throws Exception {
        HistoryKey other = HistoryKey.inSandbox("payroll");
        record(history, other, List.of(at(0, "payroll-1", ACTIVE, 0)));
        record(history, TRENDS, List.of(at(0)));

        history.forget(other);

        assertThat(history.subjects()).extracting(StoredHistory::historyKey).containsExactly(TRENDS);
        try (Stream<Path> files = Files.list(folder)) {
            assertThat(files)
                    .allSatisfy(file -> assertThat(file)
                            .content(StandardCharsets.ISO_8859_1)
                            .doesNotContain("payroll"));
        }
    }

    /** It holds the series "rebalance" and one moment with vitals. Never write it anew: it stands for the histories that users have. */
    @Test
    void aHistoryOfVersion1OpensAndGrows() throws Exception {
        try (InputStream saved = HistoryTest.class.getResourceAsStream("/history/version-1.db")) {
            Files.copy(saved, Files.createDirectories(folder).resolve("history.db"));
        }
        LiveTopology last = history.upTo(TRENDS, History.END_OF_TIME).orElseThrow();
        HistoryKey probed = HistoryKey.inSandbox("probed");

        assertThat(sentences()).containsExactly("Deployed", "Rebalanced: enrich 2 → 6");
        assertThat(last.component("enrich").orElseThrow().reading().executors()).isEqualTo(6);
        assertThat(last.components().get(0).rates().throughput().orElseThrow()).isPositive();
        assertThat(last.wires()).isNotEmpty();
        assertThat(history.upTo(probed, START)
                        .orElseThrow()
                        .vitals()
                        .orElseThrow()
                        .components()
                        .get("store")
                        .queued())
                .isEqualTo(900);
        record(history, probed, List.of(at(10)));
        assertThat(history.after(probed, Instant.EPOCH, 10)).hasSize(2);
    }

    private List<Long> keptAfter(Duration time) throws Exception {
        record(history, HistoryKey.inSandbox("later"), List.of(at(time.toSeconds())));
        return history.after(TRENDS, Instant.EPOCH, 1000).stream()
                .map(live -> Duration.between(START, live.reading().takenAt()).toSeconds())
                .toList();
    }

    private List<String> sentences() throws Exception {
        history.flush();
        return history.events(TRENDS, Instant.EPOCH, 100).stream()
                .filter(event -> event.kind() != HistoryEvent.Kind.ERROR)
                .map(HistoryEvent::sentence)
                .toList();
    }

    private static boolean isClose(double one, double other) {
        return Math.abs(one - other) <= Math.abs(one) * 1e-6;
    }
}
