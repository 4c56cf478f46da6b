package dev.isobar.components.generator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Task;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class GeneratorSourceTest {
    private static final Instant START = Instant.parse("2025-01-01T00:00:00Z");

    private long nanos;

    private static GeneratorSource keys(long seed, double skew) {
        return new GeneratorSource(seed).field("n", Maker.sequence()).field("key", Maker.whole(1, 100, skew));
    }

    private Source.Records open(GeneratorSource source, int index, int tasks) {
        return source.open(new Task("run", "made", index, tasks, Secrets.NONE), 0, () -> nanos);
    }

    /** Until it ends, or has to wait. */
    private static List<List<Object>> read(Source.Records records) throws IOException {
        List<List<Object>> all = new ArrayList<>();
        while (records.next().orElse(null) instanceof Source.Good good) {
            all.add(good.values());
        }
        return all;
    }

    private static Map<Object, Long> counts(List<List<Object>> records, int field) {
        return records.stream().collect(Collectors.groupingBy(values -> values.get(field), Collectors.counting()));
    }

    @Test
    void aSeedGivesTheSameRecordsWithAnyNumberOfTasksAndFromAnyPosition() throws IOException {
        List<List<Object>> alone = read(open(keys(1, 0).records(100), 0, 1));
        List<List<Object>> shared = new ArrayList<>();
        for (int task = 0; task < 3; task++) {
            shared.addAll(read(open(keys(1, 0).records(100), task, 3)));
        }
        Source.Start start = new Source.Start(Map.of(Source.ONLY_SPLIT, new Source.Offset(41, "")), false);
        Map<Long, List<Object>> resumed = new TreeMap<>();
        for (int task = 0; task < 4; task++) {
            Source.Records records =
                    keys(1, 0).records(100).open(new Task("run", "made", task, 4, Secrets.NONE), start);
            while (records.next().orElse(null) instanceof Source.Good good) {
                assertThat(resumed.put(good.position(), good.values())).isNull();
                assertThat(good.values().get(0)).isEqualTo(good.position());
            }
        }

        assertThat(alone).hasSize(100).containsExactlyInAnyOrderElementsOf(shared);
        assertThat(resumed.values()).containsExactlyElementsOf(alone.subList(41, 100));
        assertThat(read(open(keys(2, 0).records(100), 0, 1))).isNotEqualTo(alone);
    }

    @Test
    void skewMakesTheFirstKeysHot() throws IOException {
        Map<Object, Long> even = counts(read(open(keys(1, 0).records(20_000), 0, 1)), 1);
        Map<Object, Long> skewed = counts(read(open(keys(1, 1).records(20_000), 0, 1)), 1);

        assertThat(even)
                .hasSize(100)
                .allSatisfy((key, count) -> assertThat(count).isBetween(140L, 260L));
        assertThat(skewed).hasSize(100).containsKeys(1L, 100L);
        assertThat(skewed.get(1L)).isBetween(5 * skewed.get(10L), 10 * skewed.get(10L));
    }

    @Test
    void exactDecimalsAndDatesCoverTheirRangeWithBothEnds() throws IOException {
        List<List<Object>> records = read(open(
                new GeneratorSource(1)
                        .field("price", Maker.exact("-0.00000001", "0.0", 0))
                        .field("day", Maker.date("2024-02-28", "2024-03-01", 0))
                        .field("text", Maker.text("{price}"))
                        .records(100),
                0,
                1));

        assertThat(counts(records, 0)).containsOnlyKeys(BigDecimal.valueOf(-1, 8), BigDecimal.valueOf(0, 8));
        assertThat(counts(records, 1))
                .containsOnlyKeys(LocalDate.of(2024, 2, 28), LocalDate.of(2024, 2, 29), LocalDate.of(2024, 3, 1));
        assertThat(counts(records, 2)).containsOnlyKeys("-0.00000001", "0.00000000");
    }

    @Test
    void aBurstAddsRecordsWithItsOwnValueAtTheEndOfEachPeriod() throws IOException {
        List<List<Object>> records = read(open(
                new GeneratorSource(1)
                        .field("time", Maker.time())
                        .hiddenField("who", Maker.choice(List.of("calm"), 0).inBursts("first", "second"))
                        .field("text", Maker.text("{\"who\":\"{who}\",\"{x}\":{}}"))
                        .on(Schedule.steady(100).withBursts(Duration.ofSeconds(10), Duration.ofSeconds(2), 5))
                        .startingAt(START.toString())
                        .records(3_600),
                0,
                1));
        Map<Long, List<List<Object>>> byTwoSeconds = records.stream()
                .collect(Collectors.groupingBy(
                        values ->
                                Duration.between(START, (Instant) values.get(0)).toSeconds() / 2,
                        TreeMap::new,
                        Collectors.toList()));

        assertThat(byTwoSeconds.values())
                .extracting(List::size)
                .containsExactly(200, 200, 200, 200, 1_000, 200, 200, 200, 200, 1_000);
        assertThat(counts(byTwoSeconds.get(3L), 1)).containsOnlyKeys("{\"who\":\"calm\",\"{x}\":{}}");
        assertThat(counts(byTwoSeconds.get(9L), 1).get("{\"who\":\"second\",\"{x}\":{}}"))
                .isBetween(750L, 850L);
    }

    @Test
    void byTheClockItKeepsItsRateAndDoesNotFloodAfterAPause() throws IOException {
        Source.Records records = open(keys(1, 0).on(Schedule.steady(100)), 0, 2);

        assertThat(read(records)).hasSize(1);
        nanos += Duration.ofSeconds(1).toNanos();
        assertThat(read(records)).hasSize(50);
        nanos += Duration.ofHours(1).toNanos();
        assertThat(read(records)).hasSize(51);
    }
}
