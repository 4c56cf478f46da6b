package dev.isobar.cluster.alert;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.history.Subject;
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
class GuardTest {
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
        Subject subject = subjectOf(polls);
        List<Rule> rules = List.of(
                Rules.of(subject, Measure.ERRORS, 0, 10),
                Rules.of(subject, Measure.FAILURES, 0, 10),
                Rules.of(subject, Measure.LATENCY, 500, 10),
                Rules.of(subject, Measure.CAPACITY, 90, 10),
                Rules.of(subject, Measure.SILENCE, 0, 10));
        replay(guard(subject), polls, rules);

        List<String> wanted = expected.isEmpty() ? List.of() : List.of(expected.split("; "));
        assertThat(notices.stream()
                        .map(notice -> notice.rule().measure() + " "
                                + notice.component().orElse(""))
                        .sorted())
                .zipSatisfy(wanted, (notice, start) -> assertThat(notice).startsWith(start));
    }

    @Test
    void anErrorFromBeforeTheWatchFiresNothing() {
        List<Recordings.Poll> polls = Recordings.series("recurring-errors");
        Recordings.Poll last = polls.get(polls.size() - 1);
        Subject subject = subjectOf(polls);

        replay(guard(subject), List.of(last, last), List.of(Rules.of(subject, Measure.ERRORS, 0, 0)));

        assertThat(notices).isEmpty();
    }

    @Test
    void silenceFiresWhenTheTopologyGoesAndRecoversWithItsSuccessor() throws Exception {
        List<Recordings.Poll> polls = Recordings.series("healthy");
        Subject subject = subjectOf(polls);
        List<Rule> rules = List.of(Rules.of(subject, Measure.SILENCE, 0, 0));
        Guard guard = guard(subject);
        String id = polls.get(0).topologyId();
        replay(guard, polls.subList(0, 1), rules);

        ui.serve("/api/v1/topology/" + id, 500, Recordings.text("errors/topology-gone.json"))
                .serve("empty/");
        assertThat(guard.look(rules))
                .containsExactly(new Standing(rules.get(0), Standing.State.FIRING, "it is not running"));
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
        replay(guard, successor, rules);

        assertThat(notices).extracting(Notice::state).containsExactly(Notice.State.FIRING, Notice.State.RECOVERED);
        history.flush();
        assertThat(history.marks(subject, Instant.EPOCH, 10))
                .extracting(Mark::kind)
                .containsExactlyInAnyOrder(
                        Mark.Kind.DEPLOYED,
                        Mark.Kind.KILLED,
                        Mark.Kind.ALERTED,
                        Mark.Kind.DEPLOYED,
                        Mark.Kind.RECOVERED);
    }

    @Test
    void aClusterThatDoesNotAnswerIsSilentButASandboxThatIsNotRunningIsNot() {
        for (Subject subject : List.of(Rules.TRENDS, Subject.inSandbox("trends"))) {
            guard(subject)
                    .look(List.of(Rules.of(subject, Measure.SILENCE, 0, 0), Rules.of(subject, Measure.LATENCY, 0, 0)));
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
        Subject subject = subjectOf(polls);
        List<Rule> rules = List.of(Rules.of(subject, Measure.CAPACITY, 90, 0));
        Guard guard = guard(subject);
        replay(guard, polls, rules);

        ui.serve("/api/v1/topology/" + polls.get(0).topologyId(), 500, Recordings.text("errors/topology-gone.json"))
                .serve("empty/");
        guard.look(rules);
        now = now.plusSeconds(60);
        guard.look(rules);

        assertThat(notices).extracting(Notice::state).containsExactly(Notice.State.FIRING, Notice.State.RECOVERED);
    }

    private Guard guard(Subject subject) {
        Cluster cluster = new RestCluster(URI.create(ui.address()), HttpAccess.anonymous(), () -> now);
        return new Guard(subject, () -> cluster, history, () -> now, notices::add);
    }

    private void replay(Guard guard, List<Recordings.Poll> polls, List<Rule> rules) {
        for (Recordings.Poll poll : polls) {
            ui.serve(poll);
            now = poll.at();
            guard.look(rules);
        }
    }

    private static Subject subjectOf(List<Recordings.Poll> polls) {
        return new Subject("prod", polls.get(0).topologyId().replaceFirst("-\\d+-\\d+$", ""));
    }
}
