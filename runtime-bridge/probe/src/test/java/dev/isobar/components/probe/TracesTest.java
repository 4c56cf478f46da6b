package dev.isobar.components.probe;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.components.probe.protocol.StateQuery;
import dev.isobar.components.probe.protocol.TapReport;
import dev.isobar.components.probe.protocol.TapSearch;
import dev.isobar.components.probe.protocol.TraceReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class TracesTest {
    private record Id(long trace, long hash) implements TracedId {}

    private final Traces traces = new Traces(false, 100_000);
    private final Tracer tracer = new Tracer(null, "card", traces);

    private Visit visit(long trace, Object value) {
        return tracer.visit(trace, new Id(trace, trace), "before", "default", List.of("value"), List.of(value));
    }

    private long sampled() {
        return IntStream.range(0, 1_000).filter(record -> tracer.samples()).count();
    }

    @Test
    void recordsAreSampledOnlyWhileAskedForAndAreForgottenSoonAfter() {
        traces.add(tracer);
        assertThat(sampled()).isZero();

        traces.renew(true, 0);
        assertThat(sampled()).isEqualTo(50);
        visit(1, "private");

        traces.renew(false, Traces.KEPT_AFTER_SAMPLING.toNanos() - 1);
        assertThat(sampled()).isZero();
        assertThat(traces.report(1).visits()).hasSize(1);
        traces.renew(false, Traces.KEPT_AFTER_SAMPLING.toNanos());
        assertThat(traces.report(1).visits()).isEmpty();
    }

    @Test
    void aFloodPushesOutTheOldestTracesButNotTheTappedOrRejected() {
        LongStream.rangeClosed(1, 3).forEach(trace -> visit(trace, "early"));
        traces.tapped(2);
        tracer.rejected(3, new Id(3, -77));

        LongStream.range(10, 10_000).forEach(trace -> visit(trace, "x".repeat(1_000)));

        assertThat(LongStream.range(1, 10_000)
                        .filter(trace -> !traces.report(trace).visits().isEmpty()))
                .contains(2L, 3L, 9_999L)
                .doesNotContain(1L)
                .hasSizeLessThan(50);
        assertThat(traces.report(-77).trace()).isEqualTo(3);
    }

    @Test
    void aVisitKeepsValuesAsTheyWereAndATraceHasALimit() throws IOException {
        List<String> changing = new ArrayList<>(List.of("a"));
        Traces roomy = new Traces(false, 1 << 20);
        Tracer busy = new Tracer(null, "card", roomy);
        for (int i = 0; i < 500; i++) {
            busy.visit(1, new Id(1, i), "before", "default", List.of("items"), List.of(changing))
                    .end(TraceReport.Outcome.FILTERED, "");
            changing.set(0, "b");
        }

        TraceReport report = TraceReport.parse(roomy.report(1).json());
        assertThat(report.visits()).hasSize(200).allMatch(visit -> visit.outcome() == TraceReport.Outcome.FILTERED);
        assertThat(report.cut()).isTrue();
        assertThat(report.visits().get(0).input().row().values())
                .containsExactly(new TapReport.Value("list", "[\"a\"]"));
    }

    @Test
    void aTapGivesUpUntracedTuplesForTracedOnes() {
        Tap tap = new Tap(new ComponentMeter.Source("before", "default"), "card", List.of("n", "@origin"), traces);
        tap.renew(true);
        LongStream.rangeClosed(1, 1_000).forEach(n -> tap.offer(List.of(n, new Id(n % 100 == 0 ? n : 0, n))));

        assertThat(tap.snapshot("launch").tuples())
                .hasSize(25)
                .filteredOn(tuple -> tuple.trace() != null)
                .hasSize(10);
    }

    @Test
    void aSearchFindsItsValueAmongTheTracesAndInEveryLaterTupleUntilTheTapStops() {
        Tap tap = new Tap(new ComponentMeter.Source("before", "default"), "card", List.of("value", "@origin"), traces);
        visit(1, "ada@example.com");
        visit(2, "bob@example.com");
        tracer.visit(3, new Id(3, 3), "another", "default", List.of("value"), List.of("ada@example.com"));
        tap.renew(true);
        String secret = tap.snapshot("launch").secret();
        String logger = TapSearch.of(tap.id, List.of(0), List.of("Ada@example.com"), List.of("other", secret))
                .logger();
        TapSearch search = TapSearch.ofLogger(logger).orElseThrow();

        tap.search(List.of(search));
        tap.search(List.of(search));
        LongStream.rangeClosed(10, 5_000)
                .forEach(n -> tap.offer(List.of(n == 4_711 ? "ada@example.com" : "x" + n, new Id(0, n))));

        assertThat(logger).matches("isobar\\.search\\.[-.\\p{XDigit}]+");
        assertThat(tap.snapshot("launch").searches()).containsExactly(search.id());
        assertThat(tap.snapshot("launch").matches())
                .extracting(TapReport.Sample::origin)
                .containsExactly(new Id(1, 1).toString(), new Id(0, 4_711).toString());
        LongStream.range(10, 10_000).forEach(trace -> visit(trace, "x".repeat(1_000)));
        assertThat(traces.report(1).visits()).hasSize(1);

        tap.renew(false);
        assertThat(tap.offer(List.of("ada@example.com", new Id(0, 1)))).isFalse();
        assertThat(tap.snapshot("launch").json()).doesNotContain("example.com", secret);
    }

    @Test
    void inTheSandboxATapKeepsAllOfAShortInputAndStaysSmallWithLongTuples() {
        Tap tap = new Tap(new ComponentMeter.Source("before", "default"), "card", List.of("value"), new Traces(true));
        LongStream.range(0, 5_000).forEach(n -> tap.offer(List.of(n)));
        assertThat(tap.snapshot("launch").tuples()).hasSize(1_000);

        for (int second = 0; second < 10; second++) {
            tap.renew(false);
            IntStream.range(0, 100).forEach(n -> tap.offer(List.of("x".repeat(10_000))));
        }
        assertThat(tap.snapshot("launch").json()).hasSizeBetween(250_000, 350_000);
    }

    @Test
    void aQueryFindsItsKeyOnlyWithAWorkersSecretAndIsNeverTheSameTwice() {
        List<String> key = List.of("ada@example.com", "1.50", "2020-01-01T01:00:00+01:00");
        String logger = StateQuery.of("count", key, List.of("one", "two")).logger();
        StateQuery query = StateQuery.ofLogger(logger).orElseThrow();

        assertThat(logger).matches("isobar\\.state\\.[-.\\p{XDigit}]+");
        assertThat(query.isFor("count")).isTrue();
        assertThat(query.matcher("two"))
                .accepts(key, List.of("ada@example.com", "1.5", "2020-01-01T00:00:00Z"))
                .rejects(List.of("ada@example.com1", ".50", key.get(2)));
        assertThat(query.matcher("guessed").test(key)).isFalse();
        assertThat(StateQuery.of("count", key, List.of("one", "two")).digests())
                .doesNotContainAnyElementsOf(query.digests());
    }
}
