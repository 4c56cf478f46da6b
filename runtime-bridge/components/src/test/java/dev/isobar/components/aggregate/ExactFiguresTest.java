package dev.isobar.components.aggregate;

import static dev.isobar.components.testing.Given.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.api.window.Summary;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.rank.TopN;
import dev.isobar.components.spike.Spikes;
import dev.isobar.engine.checkpoint.UncheckpointedStep;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.window.WindowOperator;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExactFiguresTest {
    private static final List<String> FIELDS = List.of("at", "value");
    private static final Windowing TENS = Windowing.of(Duration.ofMillis(10)).byEventTime("at", Duration.ZERO);

    private static Row at(long millis, Object value) {
        return row("at value", Instant.ofEpochMilli(millis), value);
    }

    private static Aggregate aggregate(Statistic... statistics) {
        Aggregate aggregate = new Aggregate(FIELDS);
        Stream.of(statistics).forEach(statistic -> aggregate.figure(statistic.name(), statistic, "value"));
        return aggregate;
    }

    private static List<List<Object>> run(Windowing windowing, Summary summary, List<Row> rows) throws Exception {
        Step step = UncheckpointedStep.of(new WindowedStep(List.of(), windowing, summary));
        List<List<Object>> out = new ArrayList<>();
        step.open(Task.alone("test"));
        for (Row row : rows) {
            step.apply(row, (stream, values) -> out.add(values));
        }
        step.finish((stream, values) -> out.add(values));
        return out;
    }

    private static List<Object> figures(List<?> values, Statistic... statistics) throws Exception {
        return run(
                        Windowing.wholeInput(),
                        aggregate(statistics),
                        values.stream().map(value -> at(0, value)).toList())
                .get(0);
    }

    private static List<BigDecimal> decimals(String texts) {
        return Stream.of(texts.split(" ")).map(BigDecimal::new).toList();
    }

    @Test
    void doublesAddUpAsTheyWouldByHand() throws Exception {
        assertThat(figures(Collections.nCopies(10, 0.10), Statistic.SUM, Statistic.MEAN))
                .containsExactly(1.0, 0.1);
        assertThat(figures(List.of(0.1, 0.2), Statistic.SUM, Statistic.MEAN)).containsExactly(0.3, 0.15);
        // Java 17's own conversion takes 2e23 for 1.9999999999999998e23.
        assertThat(figures(List.of(Double.valueOf("2e23"), Double.valueOf("-1.99e23")), Statistic.SUM))
                .containsExactly(1e21);
        assertThat(figures(List.of(1e300, 1e-300, -1e300), Statistic.SUM)).containsExactly(1e-300);
    }

    @Property(seed = "5", tries = 50)
    void aSumOfDoublesIsTheSameInAnyOrderAndOverAnyPanes(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        List<Row> rows = new ArrayList<>();
        BigDecimal total = BigDecimal.ZERO;
        for (int i = 0; i < 100; i++) {
            BigDecimal term = BigDecimal.valueOf(random.nextInt(), random.nextInt(-4, 12));
            rows.add(at(random.nextInt(10), term.doubleValue()));
            total = total.add(term);
        }
        Collections.shuffle(rows, random);

        assertThat(run(TENS.sliding(Duration.ofMillis(2)), aggregate(Statistic.SUM), rows))
                .contains(List.of(Instant.EPOCH, Instant.ofEpochMilli(10), total.doubleValue()));
    }

    @ParameterizedTest
    @CsvSource({
        "10.00 20.00,            30.00 15.00 10.00 20.00,                                2",
        "1 2 2,                  5 1.666667 1 2,                                         2",
        "0.10 0.1 0.25,          0.45 0.15 0.1 0.25,                                     2",
        "1.0 1.00,               2.00 1.00 1.0 1.00,                                     1",
        "1.00 1.0,               2.00 1.00 1.0 1.00,                                     1",
        "9007199254740993.01 -1, 9007199254740992.01 4503599627370496.005 -1 9007199254740993.01, 2"
    })
    void decimalsGiveExactDecimals(String values, String sumMeanMinMax, long distinct) throws Exception {
        assertThat(figures(decimals(values), Statistic.SUM, Statistic.MEAN, Statistic.MIN, Statistic.MAX))
                .isEqualTo(decimals(sumMeanMinMax));
        assertThat(figures(decimals(values), Statistic.DISTINCT)).containsExactly(distinct);
    }

    @Test
    void datesHaveAFirstAndALast() throws Exception {
        List<LocalDate> days = List.of(LocalDate.of(2024, 2, 29), LocalDate.of(10_000, 1, 1), LocalDate.of(1969, 1, 1));

        assertThat(figures(days, Statistic.MIN, Statistic.MAX)).containsExactly(days.get(2), days.get(1));
    }

    @Test
    void aMeanOfLongsCannotOverflow() throws Exception {
        assertThat(figures(List.of(Long.MAX_VALUE, 1L, -Long.MAX_VALUE, 1L), Statistic.MEAN))
                .containsExactly(0.5);
    }

    @Test
    void whatASumCannotHoldIsRejected() {
        assertThatThrownBy(() -> figures(decimals("9".repeat(100) + " 1"), Statistic.SUM))
                .hasMessage("SUM: adding 1 would make the sum too large");
        assertThatThrownBy(() -> figures(List.of(Double.MAX_VALUE, Double.MAX_VALUE), Statistic.SUM))
                .hasMessageEndingWith("would make the sum too large");
        assertThatThrownBy(() -> figures(List.of(1.0, Double.NaN), Statistic.MEAN))
                .hasMessage("MEAN: NaN cannot be added up");
    }

    @Test
    void panesThatWouldOverflowTogetherRejectARecord() {
        List<Row> rows = List.of(at(0, Long.MAX_VALUE / 2), at(5, Long.MAX_VALUE / 2), at(5, 2L));

        assertThatThrownBy(() -> run(TENS.sliding(Duration.ofMillis(5)), aggregate(Statistic.SUM), rows))
                .hasMessage("SUM: adding 2 would make the sum too large");
    }

    @Test
    void sumsThatACheckpointHoldsAsDoublesCarryOn() throws Exception {
        State stored = new State();
        stored.table("cells")
                .put(KeyGroups.ofKey(List.of()), List.of(10L, List.of(), List.of()), List.of(0.7, List.of(0.7, 3L)));
        WindowedStep step = new WindowedStep(List.of(), TENS, aggregate(Statistic.SUM, Statistic.MEAN));
        for (int restarts = 0; restarts < 2; restarts++) {
            stored = State.of(stored.takeChanges().written());
            WindowOperator.of(step, stored, KeyGroups.ALL)
                    .add(at(1, 0.1), 1, RecordId.unidentified(new Origin("test", 1)));
        }
        WindowOperator windows = WindowOperator.of(step, stored, KeyGroups.ALL);
        windows.closeAll(0);

        assertThat(windows.results(10).next().values()).endsWith(0.9, 0.18);
    }

    @Test
    void decimalsAreRankedByValue() throws Exception {
        List<Row> rows = decimals("9.5 10.00 10.0 0.1e-20 9007199254740993 9007199254740992").stream()
                .map(value -> at(0, value))
                .toList();
        TopN top = new TopN(FIELDS, "value", false, 4, List.of("value"), "rank", List.of());

        assertThat(run(Windowing.wholeInput(), top, rows))
                .map(row -> row.get(1).toString())
                .containsExactly("9007199254740993", "9007199254740992", "10.00", "9.5");
    }

    @Test
    void aCountOfExactlyTheFactorTimesTheUsualIsASpike() throws Exception {
        List<Row> rows = new ArrayList<>(List.of(at(0, 1L)));
        rows.addAll(Collections.nCopies(50, at(10, 1L)));
        rows.addAll(Collections.nCopies(55, at(20, 1L)));

        assertThat(run(TENS, new Spikes(FIELDS, 1, 1.1, 1), rows))
                .containsExactly(List.of(Instant.ofEpochMilli(20), Instant.ofEpochMilli(30), 55L, 50.0));
    }
}
