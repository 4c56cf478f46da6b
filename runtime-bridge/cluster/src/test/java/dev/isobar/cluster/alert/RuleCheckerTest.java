package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.cluster.fleet.Fleet;
import dev.isobar.cluster.fleet.FleetTopology;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.replay.Recordings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Applies rules to recorded series, at the times at which they were recorded, and to fleets with given verdicts. */
class RuleCheckerTest {
    private static final Rule HEALTH = wholeCluster(AlertMetric.HEALTH);
    private static final Fleet EMPTY = new Fleet(List.of(), Optional.empty());
    private static LiveTopology steady;

    @TempDir
    Path home;

    private final List<Notice> notices = new ArrayList<>();
    private History history;
    private IncidentLog incidents;
    private RuleChecker checker;
    private boolean delivering = true;
    private Instant now = Instant.EPOCH;

    @BeforeAll
    static void read() throws Exception {
        List<LiveTopology> healthy = Recordings.watch("healthy");
        steady = healthy.get(healthy.size() - 1);
    }

    @BeforeEach
    void start() {
        history = new History(home);
        startProcess();
    }

    @AfterEach
    void stop() {
        incidents.close();
        history.close();
    }

    @ParameterizedTest
    @CsvSource({
        "healthy,          ''",
        "recurring-errors, ERRORS sql sink; FAILURES",
        "slow-bolt,        CAPACITY enrich; LATENCY",
        "no-free-slot,     SILENCE"
    })
    void onlyTheRulesAboutAFaultFireAndEachOnce(String series, String expected) throws Exception {
        List<LiveTopology> readings = Recordings.watch(series);
        HistoryKey topology =
                new HistoryKey("prod", readings.get(0).reading().summary().name());

        replay(
                readings,
                List.of(
                        Rules.of(topology, AlertMetric.ERRORS, 0, 10),
                        Rules.of(topology, AlertMetric.FAILURES, 0, 10),
                        Rules.of(topology, AlertMetric.LATENCY, 500, 10),
                        Rules.of(topology, AlertMetric.CAPACITY, 90, 10),
                        Rules.of(topology, AlertMetric.RESTARTS, 0, 0),
                        Rules.of(topology, AlertMetric.SILENCE, 0, 10)));

        List<String> wanted = expected.isEmpty() ? List.of() : List.of(expected.split("; "));
        assertThat(notices.stream()
                        .map(notice -> notice.rule().metric() + " "
                                + notice.component().orElse(""))
                        .sorted())
                .zipSatisfy(wanted, (notice, start) -> assertThat(notice).startsWith(start));
    }

    @Test
    void aCrashLoopAlertsOnceOnHealthAndOnceOnRestarts() throws Exception {
        replay(Recordings.watch("crash-loop"), List.of(HEALTH, wholeCluster(AlertMetric.RESTARTS)));

        assertThat(notices)
                .extracting(notice -> notice.rule().metric(), Notice::state)
                .containsExactlyInAnyOrder(
                        tuple(AlertMetric.HEALTH, Notice.State.FIRING),
                        tuple(AlertMetric.RESTARTS, Notice.State.FIRING));
    }

    @Test
    void anErrorFromBeforeTheWatchFiresNothing() throws Exception {
        List<LiveTopology> readings = Recordings.watch("recurring-errors");
        LiveTopology last = readings.get(readings.size() - 1);

        replay(List.of(last, last), List.of(wholeCluster(AlertMetric.ERRORS)));

        assertThat(notices).isEmpty();
    }

    @Test
    void anIncidentIsToldOnceWhateverItsCausesAndOnceMoreWhenItIsOver() {
        hold(2, fleet(Verdict.Cause.WORKER_DOWN, Verdict.Cause.PROGRESSING), HEALTH);
        hold(2, fleet(Verdict.Cause.STARTING, Verdict.Cause.PROGRESSING), HEALTH);
        hold(2, fleet(Verdict.Cause.CRASH_LOOP, Verdict.Cause.PROGRESSING), HEALTH);
        hold(5, fleet(Verdict.Cause.PROGRESSING, Verdict.Cause.PROGRESSING), HEALTH);

        assertThat(notices)
                .extracting(Notice::text)
                .containsExactly(
                        "Alert: t0 on prod. Health: failing or degraded. Now: failing in sink. Because of WORKER_DOWN.",
                        "Recovered: t0 on prod. Health: failing or degraded. Now: healthy in sink. Because of PROGRESSING.");
    }

    @ParameterizedTest
    @EnumSource(names = {"HEALTH", "SILENCE"})
    void whatCannotBeSeenEndsNoIncidentAndIsNotToldAsAnotherOne(AlertMetric metric) {
        Rule rule = wholeCluster(metric);
        hold(1, fleet(Verdict.Cause.WORKER_DOWN), rule);

        hold(10, fleet(Verdict.Cause.PROBE_UNHEARD), rule);

        assertThat(hold(10, fleet(Verdict.Cause.STALE), rule).state()).isEqualTo(RuleStatus.State.FIRING);
        assertThat(notices).extracting(Notice::title).containsExactly("Alert: t0 on prod");
    }

    @Test
    void aDegradedTopologyThatBeginsToFailIsToldOnceMoreEvenAfterARestart() {
        hold(2, fleet(Verdict.Cause.LAG_GROWING), HEALTH);
        restart();
        hold(2, fleet(Verdict.Cause.SINK_STALLED), HEALTH);
        hold(2, fleet(Verdict.Cause.LAG_GROWING), HEALTH);
        hold(2, fleet(Verdict.Cause.WORKER_DOWN), HEALTH);
        hold(5, fleet(Verdict.Cause.PROGRESSING), HEALTH);

        assertThat(notices)
                .extracting(notice -> notice.text().replaceFirst(":.*Because of", ""))
                .containsExactly("Alert LAG_GROWING.", "Alert SINK_STALLED.", "Recovered PROGRESSING.");
    }

    @Test
    void anOutageIsToldOnceForAWholeClusterAndEndsNoIncident() {
        Fleet troubled = fleet(Verdict.Cause.SINK_STALLED, Verdict.Cause.PROGRESSING, Verdict.Cause.PROGRESSING);
        hold(1, troubled, HEALTH);

        hold(10, troubled.unseen("It is down."), HEALTH);
        restart();
        hold(10, EMPTY.unseen("It is down."), HEALTH);
        hold(2, troubled, HEALTH);

        assertThat(notices)
                .extracting(Notice::title)
                .containsExactly(
                        "Alert: t0 on prod", "Cannot see: topologies on prod", "In sight again: topologies on prod");
        assertThat(notices.get(1).body()).endsWith("cannot see. It is down.");
    }

    @Test
    void unheardProbesAreToldTogetherAndHideNoLaterFailure() {
        hold(5, fleet(Verdict.Cause.PROBE_UNHEARD, Verdict.Cause.PROBE_UNHEARD), HEALTH);
        hold(5, fleet(Verdict.Cause.PROBE_UNHEARD, Verdict.Cause.NO_ACKS), HEALTH);

        assertThat(notices)
                .extracting(Notice::title)
                .containsExactly("Cannot see: topologies on prod", "Alert: t1 on prod");
        assertThat(notices.get(0).body()).endsWith("cannot see t0 and 1 more. Because of PROBE_UNHEARD.");
    }

    @Test
    void aRestartTellsNothingAgainAndStillTellsTheEnd() {
        hold(1, fleet(Verdict.Cause.NO_ACKS), HEALTH);

        restart();
        hold(5, fleet(Verdict.Cause.NO_ACKS), HEALTH);
        restart();
        hold(5, fleet(Verdict.Cause.PROGRESSING), HEALTH);
        restart();
        hold(5, fleet(Verdict.Cause.PROGRESSING), HEALTH);

        assertThat(notices).extracting(Notice::state).containsExactly(Notice.State.FIRING, Notice.State.RECOVERED);
    }

    @Test
    void aNoticeThatNeverArrivedIsSentAfterARestart() {
        delivering = false;
        hold(1, fleet(Verdict.Cause.NO_ACKS), HEALTH);
        notices.clear();

        delivering = true;
        restart();
        hold(1, fleet(Verdict.Cause.NO_ACKS), HEALTH);
        restart();
        hold(1, fleet(Verdict.Cause.NO_ACKS), HEALTH);

        assertThat(notices).extracting(Notice::title).containsExactly("Alert: t0 on prod");
    }

    @Test
    void aReasonIsNeitherInTheHistoryNorAmongTheIncidents() throws Exception {
        hold(1, fleet(Verdict.Cause.POISON_RECORD), HEALTH);

        history.flush();
        assertThat(history.events(new HistoryKey("prod", "t0"), Instant.EPOCH, 10))
                .extracting(HistoryEvent::detail)
                .containsExactly("Health: failing or degraded. Now: failing in sink. A record fails at each replay.");
        try (Stream<Path> files = Files.list(home.resolve("incidents"))) {
            assertThat(files.filter(file -> file.toString().endsWith(".yaml")))
                    .singleElement()
                    .satisfies(file -> assertThat(file).content().contains("t0").doesNotContain("Because"));
        }
    }

    @Test
    void aPasswordInAReasonIsMasked() {
        hold(1, EMPTY.unseen("No driver for jdbc:postgresql://db/x?password=s3cret"), HEALTH);

        assertThat(notices)
                .singleElement()
                .extracting(Notice::text)
                .asString()
                .contains("jdbc:postgresql")
                .doesNotContain("s3cret");
    }

    @Test
    void aTopologyThatIsGoneEndsItsIncidentsAndIsSilenceOnlyWhereARuleNamesIt() {
        hold(1, fleet(Verdict.Cause.NO_ACKS), HEALTH);
        hold(2, EMPTY, HEALTH);
        hold(2, EMPTY, wholeCluster(AlertMetric.SILENCE));
        hold(2, EMPTY, Rules.of(HistoryKey.inSandbox("trends"), AlertMetric.SILENCE, 0, 0));
        hold(2, EMPTY, Rules.of(Rules.TRENDS, AlertMetric.SILENCE, 1, 0));

        assertThat(notices)
                .extracting(Notice::title)
                .containsExactly("Alert: t0 on prod", "Recovered: t0 on prod", "Alert: trends on prod");
    }

    private void startProcess() {
        incidents = IncidentLog.of("prod", home.resolve("incidents"));
        assertThat(incidents.acquire()).isTrue();
        checker = new RuleChecker(incidents, history, (notice, settled) -> {
            notices.add(notice);
            if (delivering) {
                settled.run();
            }
        });
    }

    private void restart() {
        incidents.close();
        startProcess();
    }

    private RuleStatus hold(int minutes, Fleet fleet, Rule rule) {
        RuleStatus status = null;
        for (int look = 0; look < minutes * 6; look++) {
            now = now.plusSeconds(10);
            status = checker.check(fleet, List.of(rule), now).get(0);
        }
        return status;
    }

    private void replay(List<LiveTopology> readings, List<Rule> rules) {
        for (LiveTopology live : readings) {
            FleetTopology topology = new FleetTopology(live.reading().summary(), live.verdict(), Optional.of(live));
            checker.check(
                    new Fleet(List.of(topology), Optional.empty()),
                    rules,
                    live.reading().takenAt());
        }
    }

    /** Topologies named t0, t1 and so on, all with the numbers of a steady flow. */
    private static Fleet fleet(Verdict.Cause... causes) {
        return new Fleet(
                IntStream.range(0, causes.length)
                        .mapToObj(i -> new FleetTopology(
                                new TopologySummary(
                                        steady.reading().summary().id(),
                                        "t" + i,
                                        TopologyStatus.ACTIVE,
                                        Duration.ZERO,
                                        1,
                                        1,
                                        1),
                                new Verdict(causes[i], Optional.of("sink"), "Because of " + causes[i] + "."),
                                Optional.of(steady)))
                        .toList(),
                Optional.empty());
    }

    private static Rule wholeCluster(AlertMetric metric) {
        return Rules.onProd(metric, 0, 0);
    }
}
