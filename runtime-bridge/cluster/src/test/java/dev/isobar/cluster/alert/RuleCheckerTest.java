package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.history.HistoryKey;
import dev.isobar.cluster.http.HttpAccess;
import dev.isobar.cluster.replay.Recordings;
import dev.isobar.cluster.replay.ReplayServer;
import dev.isobar.cluster.rest.RestCluster;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Applies rules to recorded series, at the times at which they were recorded. */
class RuleCheckerTest {
    @TempDir
    Path home;

    private final List<Notice> notices = new ArrayList<>();
    private ReplayServer ui;
    private History history;
    private Instant now = Instant.EPOCH;

    @BeforeEach
    void start() throws IOException {
        ui = ReplayServer.start();
        history = new History(home);
    }

    @AfterEach
    void stop() {
        ui.close();
        history.close();
    }

    @ParameterizedTest
    @CsvSource({
        "healthy,          ''",
        "recurring-errors, ERRORS sql sink; FAILURES",
        "slow-bolt,        CAPACITY enrich; LATENCY",
        "no-free-slot,     SILENCE"
    })
    void onlyTheRulesAboutAFaultFireAndEachOnce(String series, String expected) {
        List<Recordings.Poll> polls = Recordings.series(series);
        HistoryKey historyKey = subjectOf(polls);
        List<Rule> rules = List.of(
                Rules.of(historyKey, AlertMetric.ERRORS, 0, 10),
                Rules.of(historyKey, AlertMetric.FAILURES, 0, 10),
                Rules.of(historyKey, AlertMetric.LATENCY, 500, 10),
                Rules.of(historyKey, AlertMetric.CAPACITY, 90, 10),
                Rules.of(historyKey, AlertMetric.SILENCE, 0, 10));
        replay(checker(historyKey), polls, rules);

        List<String> wanted = expected.isEmpty() ? List.of() : List.of(expected.split("; "));
        assertThat(notices.stream()
                        .map(notice -> notice.rule().metric() + " "
                                + notice.component().orElse(""))
                        .sorted())
                .zipSatisfy(wanted, (notice, start) -> assertThat(notice).startsWith(start));
    }

    @Test
    void anErrorFromBeforeTheWatchFiresNothing() {
        List<Recordings.Poll> polls = Recordings.series("recurring-errors");
        Recordings.Poll last = polls.get(polls.size() - 1);
        HistoryKey historyKey = subjectOf(polls);

        replay(checker(historyKey), List.of(last, last), List.of(Rules.of(historyKey, AlertMetric.ERRORS, 0, 0)));

        assertThat(notices).isEmpty();
    }

    @Test
    void silenceFiresWhenTheTopologyGoesAndRecoversWithItsSuccessor() throws Exception {
        List<Recordings.Poll> polls = Recordings.series("healthy");
        HistoryKey historyKey = subjectOf(polls);
        List<Rule> rules = List.of(Rules.of(historyKey, AlertMetric.SILENCE, 0, 0));
        RuleChecker checker = checker(historyKey);
        String id = polls.get(0).topologyId();
        replay(checker, polls.subList(0, 1), rules);

        ui.serve("/api/v1/topology/" + id, 500, Recordings.text("errors/topology-gone.json"))
                .serve("empty/");
        assertThat(checker.check(rules))
                .containsExactly(new RuleStatus(rules.get(0), RuleStatus.State.FIRING, "it is not running"));
        Instant gone = now;
        List<Recordings.Poll> successor = new ArrayList<>();
        for (Recordings.Poll poll : polls) {
            successor.add(new Recordings.Poll(
                    gone.plusSeconds(10L * (successor.size() + 1)),
                    "next",
                    poll.exchanges().stream()
                            .map(exchange -> new Recordings.Exchange(
                                    exchange.path().replace(id, "next"),
                                    exchange.status(),
                                    exchange.body().replace(id, "next")))
                            .toList()));
        }
        replay(checker, successor, rules);

        assertThat(notices).extracting(Notice::state).containsExactly(Notice.State.FIRING, Notice.State.RECOVERED);
        history.flush();
        assertThat(history.events(historyKey, Instant.EPOCH, 10))
                .extracting(HistoryEvent::kind)
                .containsExactlyInAnyOrder(
                        HistoryEvent.Kind.DEPLOYED,
                        HistoryEvent.Kind.KILLED,
                        HistoryEvent.Kind.ALERTED,
                        HistoryEvent.Kind.DEPLOYED,
                        HistoryEvent.Kind.RECOVERED);
    }

    @Test
    void aClusterThatDoesNotAnswerIsSilentButASandboxThatIsNotRunningIsNot() {
        for (HistoryKey historyKey : List.of(Rules.TRENDS, HistoryKey.inSandbox("trends"))) {
            checker(historyKey)
                    .check(List.of(
                            Rules.of(historyKey, AlertMetric.SILENCE, 0, 0),
                            Rules.of(historyKey, AlertMetric.LATENCY, 0, 0)));
        }

        assertThat(notices)
                .extracting(Notice::title, Notice::body)
                .containsExactly(tuple(
                        "Alert: trends on prod",
                        "Silence: at most 0 tuples a second. Now: the cluster cannot be read."));
    }

    @Test
    void aRuleDoesNotGoOnFiringForATopologyThatIsGone() {
        List<Recordings.Poll> polls = Recordings.series("slow-bolt").subList(0, 3);
        HistoryKey historyKey = subjectOf(polls);
        List<Rule> rules = List.of(Rules.of(historyKey, AlertMetric.CAPACITY, 90, 0));
        RuleChecker checker = checker(historyKey);
        replay(checker, polls, rules);

        ui.serve("/api/v1/topology/" + polls.get(0).topologyId(), 500, Recordings.text("errors/topology-gone.json"))
                .serve("empty/");
        checker.check(rules);
        now = now.plusSeconds(60);
        checker.check(rules);

        assertThat(notices).extracting(Notice::state).containsExactly(Notice.State.FIRING, Notice.State.RECOVERED);
    }

    private RuleChecker checker(HistoryKey historyKey) {
        Cluster cluster = new RestCluster(URI.create(ui.address()), HttpAccess.anonymous(), () -> now);
        return new RuleChecker(historyKey, () -> cluster, history, () -> now, notices::add);
    }

    private void replay(RuleChecker checker, List<Recordings.Poll> polls, List<Rule> rules) {
        for (Recordings.Poll poll : polls) {
            ui.serve(poll);
            now = poll.at();
            checker.check(rules);
        }
    }

    private static HistoryKey subjectOf(List<Recordings.Poll> polls) {
        return new HistoryKey("prod", polls.get(0).topologyId().replaceFirst("-\\d+-\\d+$", ""));
    }
}
