package dev.isobar.cluster.doctor;

import static dev.isobar.cluster.doctor.Finding.Kind.BOTTLENECK;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.http.Http;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ErrorGroup;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.replay.Recordings;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Examines each recorded series after every poll, through the REST client alone. */
class RecordedSeriesTest {
    private static List<Diagnosis> examine(List<LiveTopology> series, OptionalDouble target) {
        return examine(series, DrawingFacts.UNKNOWN, target);
    }

    private static List<Diagnosis> examine(List<LiveTopology> series, DrawingFacts facts, OptionalDouble target) {
        List<Diagnosis> all = new ArrayList<>();
        Observation seen = Observation.of(series.get(0));
        for (LiveTopology live : series) {
            seen = seen.and(live);
            all.add(Doctor.examine(seen, facts, target));
        }
        return all;
    }

    private static List<Diagnosis> examine(String series) throws Exception {
        return examine(Recordings.watch(series), OptionalDouble.empty());
    }

    private static <T> T last(List<T> all) {
        return all.get(all.size() - 1);
    }

    @ParameterizedTest
    @CsvSource({
        "recurring-errors, ERRORS, sql sink, SQLException",
        "stock-settings, ERRORS, sql sink, SQLException",
        "slow-bolt, BOTTLENECK, enrich, 10 ms a tuple",
        "hot-key, SKEW, count, one of its 4 executors takes 8",
        "never-acks, TIMEOUTS, store, neither acked nor failed any",
        "crash-loop, CRASH_LOOP, parse, at least 2 times",
        "no-free-slot, UNSCHEDULED, , no worker for 52 s"
    })
    void theFaultIsNamedAndNothingElseEver(
            String series, Finding.Kind kind, @Nullable String component, String evidence) throws Exception {
        List<Diagnosis> all = examine(series);

        assertThat(last(all).findings())
                .singleElement()
                .extracting(Finding::evidence)
                .asString()
                .contains(evidence);
        assertThat(all).flatMap(Diagnosis::findings).allSatisfy(finding -> {
            assertThat(finding.kind()).isEqualTo(kind);
            assertThat(finding.component()).isEqualTo(Optional.ofNullable(component));
        });
        assertThat(all.stream().dropWhile(diagnosis -> diagnosis.findings().isEmpty()))
                .as("once made, the finding stays")
                .noneMatch(diagnosis -> diagnosis.findings().isEmpty());
    }

    @ParameterizedTest
    @CsvSource({
        "recurring-errors, ERRORS, 8",
        "stock-settings, ERRORS, 4",
        "slow-bolt, BOTTLENECK, 8",
        "hot-key, SKEW, 8",
        "never-acks, TIMEOUTS, 8",
        "crash-loop, CRASH_LOOP, 8",
        "no-free-slot, UNSCHEDULED, 1"
    })
    void theLastHalfMinuteAloneIsEnough(String series, Finding.Kind kind, int polls) throws Exception {
        List<Recordings.Poll> all = Recordings.series(series);

        assertThat(last(examine(Recordings.watch(all.subList(all.size() - polls, all.size())), OptionalDouble.empty()))
                        .findings())
                .extracting(Finding::kind)
                .containsExactly(kind);
    }

    @Test
    void aHealthyTopologyIsJudgedAndHasNoFinding() throws Exception {
        List<Diagnosis> all = examine("healthy");

        assertThat(all).flatMap(Diagnosis::findings).isEmpty();
        assertThat(all.get(0).unjudged()).contains("steadily");
        assertThat(all.get(0).summary()).isEqualTo("Nothing found so far");
        assertThat(last(all).summary()).startsWith("Nothing is wrong at");
        assertThat(last(all).performance().orElseThrow().rate()).isCloseTo(100, withinPercentage(5));
        assertThat(last(all).sizing()).isEmpty();
    }

    @Test
    void aRebalanceIsNoCrashAndCuresTheBottleneck() throws Exception {
        List<Diagnosis> all = examine("rebalance");
        PendingResize resize =
                new PendingResize(last(examine("slow-bolt")).performance().orElseThrow(), Map.of("enrich", 6), 400);

        assertThat(all).flatMap(Diagnosis::findings).isEmpty();
        assertThat(resize.after(last(examine("slow-bolt")))).isEmpty();
        assertThat(resize.report(resize.after(last(all)).orElseThrow()))
                .satisfiesExactly(
                        line -> assertThat(line)
                                .matches(
                                        "Rate 19\\d/s → 40\\d/s, for a target of 400/s. Complete latency 2.6 s → \\d\\d ms."),
                        line -> assertThat(line).matches("enrich ×2 → ×6: 19\\d/s → 40\\d/s, busy 100% → 69%."));
    }

    @Test
    void withNoKnownOfferItSizesForARateThatItStates() throws Exception {
        Finding finding = last(examine("slow-bolt")).findings().get(0);

        assertThat(finding.kind()).isEqualTo(BOTTLENECK);
        assertThat(finding.executors()).hasValue(6);
        assertThat(finding.advice()).contains("390/s, twice the present rate");
    }

    @Test
    void aBoltThatStormsSampleMakesSeemPartlyIdleIsStillTheBottleneckOfAMissedOffer() throws Exception {
        Pattern latency = Pattern.compile("(?<=\"executeLatency\":\")[\\d.]+");
        List<LiveTopology> series = Recordings.watch(Recordings.series("slow-bolt").stream()
                .map(poll -> new Recordings.Poll(
                        poll.at(),
                        poll.topologyId(),
                        poll.exchanges().stream()
                                .map(exchange -> new Recordings.Exchange(
                                        exchange.path(),
                                        exchange.status(),
                                        latency.matcher(exchange.body())
                                                .replaceAll(
                                                        ms -> String.valueOf(0.8 * Double.parseDouble(ms.group())))))
                                .toList()))
                .toList());
        String spout = last(series).components().stream()
                .filter(component -> component.reading().kind() == ComponentKind.SPOUT)
                .findFirst()
                .orElseThrow()
                .id();
        DrawingFacts offering400 = new DrawingFacts(Map.of(
                spout, new DrawingFacts.ComponentFacts(DrawingFacts.Work.INLINE, false, OptionalDouble.of(400))));

        assertThat(last(examine(series, offering400, OptionalDouble.empty())).findings())
                .singleElement()
                .extracting(Finding::evidence)
                .asString()
                .startsWith("enrich is the bottleneck: its 2 executors are busy 81%");
        assertThat(last(examine(series, OptionalDouble.empty())).findings())
                .as("with no known offer, 80% is no fault")
                .isEmpty();
    }

    @Test
    void aTargetBeyondTheTasksTakesARedeploy() throws Exception {
        Sizing sizing = last(examine(Recordings.watch("slow-bolt"), OptionalDouble.of(1000)))
                .sizing()
                .orElseThrow();

        assertThat(sizing.changes()).isEqualTo(Map.of("enrich", 13));
        assertThat(sizing.changesWithinTasks()).isEqualTo(Map.of("enrich", 8));
        assertThat(sizing.takesRedeploy()).isTrue();
    }

    @Test
    void aTargetFlowsDownThroughEachStreamsShare() throws Exception {
        Sizing sizing = last(examine(Recordings.watch("recurring-errors"), OptionalDouble.of(1000)))
                .sizing()
                .orElseThrow();

        assertThat(sizing.need("count").orElseThrow().demand()).isCloseTo(750, withinPercentage(5));
        assertThat(sizing.need("audit").orElseThrow().demand()).isCloseTo(250, withinPercentage(10));
    }

    @Test
    void aHotKeyGetsNoMoreExecutors() throws Exception {
        Sizing sizing = last(examine(Recordings.watch("hot-key"), OptionalDouble.of(1000)))
                .sizing()
                .orElseThrow();

        assertThat(sizing.changes()).isEmpty();
        assertThat(sizing.need("count").orElseThrow().obstacle()).contains("hot key");
    }

    @ParameterizedTest
    @CsvSource({
        "never-acks",
        "crash-loop",
        "no-free-slot",
        "slow-bolt",
        "recurring-errors",
        "stock-settings",
        "rebalance"
    })
    void troubleAlwaysHasAFindingAndOnlyAHealthyVerdictAnAllClear(String series) throws Exception {
        assertThat(examine(series)).allSatisfy(diagnosis -> {
            assertThat(diagnosis.verdict().state().isTrouble()
                            && diagnosis.findings().isEmpty())
                    .isFalse();
            assertThat(diagnosis.summary().startsWith("Nothing is wrong")
                            && diagnosis.verdict().state() != Verdict.State.HEALTHY)
                    .isFalse();
        });
    }

    /** The recorded page, as it would be after so many seconds at the same rates. Its components' pages cannot be had. */
    private static Recordings.Poll tickHeavy(int seconds) throws IOException {
        ObjectNode page =
                (ObjectNode) new ObjectMapper().readTree(Recordings.text("assignment/orders-tick-heavy-page.json"));
        int recorded = page.at("/workers/0/uptimeSeconds").asInt();
        page.put("uptimeSeconds", page.get("uptimeSeconds").asInt() + seconds - recorded);
        ((ObjectNode) page.at("/workers/0")).put("uptimeSeconds", seconds);
        for (String kind : List.of("spouts", "bolts")) {
            page.get(kind)
                    .forEach(row -> Stream.of("emitted", "acked", "executed")
                            .filter(row::has)
                            .forEach(count ->
                                    ((ObjectNode) row).put(count, row.get(count).asLong() * seconds / recorded)));
        }
        String id = page.get("id").asText();
        String path = "/api/v1/topology/" + id;
        List<Recordings.Exchange> exchanges = new ArrayList<>(List.of(
                new Recordings.Exchange(path, 200, page.toString()),
                new Recordings.Exchange(path + "/visualization", 200, "{}")));
        Stream.of("orders", "enrich", "tally by/customer")
                .forEach(component ->
                        exchanges.add(new Recordings.Exchange(path + "/component/" + Http.encode(component), 400, "")));
        return new Recordings.Poll(Instant.ofEpochSecond(1_798_709_357L + seconds), id, exchanges);
    }

    @Test
    void aBusyBoltWhoseTicksCannotBeToldApartGetsNeitherAnAllClearNorExecutors() throws Exception {
        Diagnosis diagnosis =
                last(examine(Recordings.watch(List.of(tickHeavy(63), tickHeavy(123))), OptionalDouble.empty()));

        assertThat(diagnosis.findings()).singleElement().satisfies(finding -> {
            assertThat(finding.evidence())
                    .startsWith("tally by/customer is the bottleneck: its 3 executors are busy 8");
            assertThat(finding.advice()).startsWith("If it takes ticks");
            assertThat(finding.executors()).isEmpty();
        });
    }

    @Test
    void aScriptsErrorIsNamedByItsException() {
        ReportedError error = new ReportedError(Instant.EPOCH, """
        java.lang.Exception: Shell Process Exception: Traceback (most recent call last):
          File "check.py", line 6, in process
        KeyError: 'price'

        \tat org.apache.storm.task.ShellBolt.handleError(ShellBolt.java:201)
        """, Optional.empty());

        assertThat(ErrorDetector.cause(error)).isEqualTo("KeyError: 'price'");
        assertThat(ErrorGroup.of(List.of(error)).get(0).cause()).isEqualTo("KeyError: 'price'");
    }
}
