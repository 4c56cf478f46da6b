package dev.isobar.components.aggregate;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Step;
import dev.isobar.api.Task;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.join.Join;
import dev.isobar.components.rank.TopN;
import dev.isobar.components.spike.Spikes;
import dev.isobar.engine.checkpoint.UncheckpointedStep;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.window.TimedOperator;
import dev.isobar.engine.window.WindowOperator;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each windowed step against the same job done by brute force. */
class SummariesTest {
    private static final List<String> FIELDS = List.of("key", "time", "value");
    private static final List<String> KEY = List.of("key");
    private static final Windowing TENS = Windowing.of(Duration.ofMillis(10)).byEventTime("time", Duration.ZERO);

    private record Event(String key, long time, Long value) {
        Row row(List<String> fields) {
            return new Row(fields, Arrays.asList(key, at(time), value));
        }

        long start() {
            return Math.floorDiv(time, 10) * 10;
        }
    }

    private static Instant at(long millis) {
        return Instant.ofEpochMilli(millis);
    }

    private static List<Event> events(Random random) {
        return Stream.generate(() -> new Event(
                        "k" + random.nextInt(3),
                        random.nextInt(100) - 40,
                        random.nextInt(8) == 0 ? null : (Long) (long) (random.nextInt(9) - 4)))
                .limit(random.nextInt(150))
                .toList();
    }

    private static List<List<Object>> run(WindowedStep windowed, Stream<Row> rows) throws Exception {
        Step step = UncheckpointedStep.of(windowed);
        List<List<Object>> out = new ArrayList<>();
        step.open(Task.alone("test"));
        for (Row row : rows.toList()) {
            step.apply(row, (stream, values) -> out.add(values));
        }
        step.finish((stream, values) -> out.add(values));
        assertThat(out).allMatch(values -> values.size() == step.fields().size());
        return out;
    }

    private static Stream<Row> rows(List<Event> events) {
        return events.stream().map(event -> event.row(FIELDS));
    }

    @net.jqwik.api.Property(seed = "5", tries = 100)
    void slidingFiguresAreThoseOfTheRowsInEachWindow(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        List<Event> events = events(random);
        long size = 5L * (1 + random.nextInt(5));
        Aggregate aggregate = new Aggregate(FIELDS).count("rows");
        Stream.of(Statistic.values()).forEach(statistic -> aggregate.figure(statistic.name(), statistic, "value"));
        List<List<Object>> expected = new ArrayList<>();
        for (long end :
                LongStream.iterate(-40, end -> end < 100, end -> end + 5).toArray()) {
            events.stream()
                    .filter(event -> event.time() >= end - size && event.time() < end)
                    .collect(groupingBy(Event::key, TreeMap::new, Collectors.toList()))
                    .forEach((key, rows) -> {
                        List<Long> values = rows.stream()
                                .map(Event::value)
                                .filter(Objects::nonNull)
                                .toList();
                        Long sum = values.stream().reduce(Long::sum).orElse(null);
                        expected.add(Arrays.asList(
                                key,
                                at(end - size),
                                at(end),
                                (long) rows.size(),
                                (long) values.size(),
                                sum,
                                sum == null ? null : (Double) ((double) sum / values.size()),
                                values.stream().min(Long::compare).orElse(null),
                                values.stream().max(Long::compare).orElse(null),
                                values.stream().distinct().count()));
                    });
        }
        Windowing sliding = Windowing.of(Duration.ofMillis(size))
                .sliding(Duration.ofMillis(5))
                .byEventTime("time", Duration.ZERO);

        assertThat(run(new WindowedStep(KEY, sliding, aggregate), rows(events))).isEqualTo(expected);
    }

    @net.jqwik.api.Property(seed = "5", tries = 100)
    void theTopIsTheHeadOfEachWindowSorted(@ForAll long seed, @ForAll boolean lowest, @ForAll boolean onePerKey)
            throws Exception {
        List<Event> events = events(new Random(seed));
        Comparator<Event> order = Comparator.<Event>comparingLong(event -> lowest ? event.value() : -event.value())
                .thenComparing(Event::key)
                .thenComparing(Event::time);
        List<List<Object>> expected = new ArrayList<>();
        events.stream()
                .filter(event -> event.value() != null)
                .collect(groupingBy(Event::start, TreeMap::new, Collectors.toList()))
                .forEach((start, rows) -> {
                    Set<String> keys = new HashSet<>();
                    long rank = 0;
                    for (Event event : rows.stream().sorted(order).toList()) {
                        if ((keys.add(event.key()) || !onePerKey) && ++rank <= 2) {
                            expected.add(List.of(
                                    event.key(), at(event.time()), event.value(), at(start), at(start + 10), rank));
                        }
                    }
                });
        TopN top = new TopN(FIELDS, "value", lowest, 2, onePerKey ? KEY : List.of(), "rank", List.of());

        assertThat(run(new WindowedStep(List.of(), TENS, top), rows(events))).isEqualTo(expected);
    }

    @net.jqwik.api.Property(seed = "5", tries = 100)
    void aJoinGivesWhatTwoLoopsWould(@ForAll long seed, @ForAll Join.Unmatched unmatched) throws Exception {
        Random random = new Random(seed);
        List<String> other = List.of("key", "time", "other");
        List<Event> firsts = events(random);
        List<Event> seconds = events(random);
        List<List<Object>> expected = new ArrayList<>();
        for (Event first : firsts) {
            partners(first, seconds).forEach(second -> expected.add(pair(first, first.value(), second.value())));
            if (partners(first, seconds).isEmpty() && unmatched.name().matches("FIRST|BOTH")) {
                expected.add(pair(first, first.value(), null));
            }
        }
        seconds.stream()
                .filter(second ->
                        partners(second, firsts).isEmpty() && unmatched.name().matches("SECOND|BOTH"))
                .forEach(second -> expected.add(pair(second, null, second.value())));
        List<Row> mixed = new ArrayList<>(rows(firsts).toList());
        seconds.forEach(event -> mixed.add(event.row(other)));
        Collections.shuffle(mixed, random);

        assertThat(run(new WindowedStep(KEY, TENS, new Join(FIELDS, other, unmatched)), mixed.stream()))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @net.jqwik.api.Property(seed = "5", tries = 60)
    void aJoinGivesTheSameThroughRestartsAndRescales(@ForAll long seed, @ForAll Join.Unmatched unmatched)
            throws Exception {
        Random random = new Random(seed);
        List<String> other = List.of("key", "time", "other");
        List<Row> mixed = new ArrayList<>(rows(events(random)).toList());
        events(random).forEach(event -> mixed.add(event.row(other)));
        mixed.sort(Comparator.comparing(row -> row.get("time", Instant.class)));
        WindowedStep step = new WindowedStep(KEY, TENS, new Join(FIELDS, other, unmatched));

        assertThat(new RestartedTasks(step, random).run(mixed))
                .containsExactlyInAnyOrderElementsOf(run(step, mixed.stream()));
    }

    @Test
    void aWindowThatIsReadInPartsGivesEveryPair() throws Exception {
        List<String> other = List.of("key", "time", "other");
        Stream<Row> rows = LongStream.range(0, 240_000)
                .mapToObj(n -> new Event("k" + n / 2, 1, n).row(n % 2 == 0 ? FIELDS : other));

        List<List<Object>> pairs = run(new WindowedStep(KEY, TENS, new Join(FIELDS, other, Join.Unmatched.BOTH)), rows);

        assertThat(pairs.stream()
                        .filter(pair -> pair.get(3).equals((Long) pair.get(2) + 1))
                        .distinct()
                        .count())
                .isEqualTo(pairs.size())
                .isEqualTo(120_000);
    }

    @Test
    void aJoinsRowsCountForItsBudgetBeforeTheyAreCheckpointed() throws BadValueException {
        State state = new State();
        WindowOperator join = WindowOperator.of(
                new WindowedStep(KEY, TENS, new Join(FIELDS, List.of("key", "time", "other"), Join.Unmatched.NONE)),
                state,
                KeyGroups.ALL);
        for (long n = 0; n < 1_000; n++) {
            join.add(
                    new Event("k".repeat(2_000) + n, 1, n).row(FIELDS),
                    1,
                    RecordId.unidentified(new Origin("test", n)));
        }
        long before = state.bytes();

        assertThat(state.takeChanges().written()).isNotEmpty();
        assertThat(before).isGreaterThan(2_000_000).isBetween(state.bytes() - 1_000, state.bytes());
    }

    @Test
    void aJoinGoesOnFromItsCellsOfFormat1() {
        State earlier = new State();
        List<String> key = List.of("a");
        Map.of(
                        List.of(), List.of(1L, 1L),
                        List.of(true, 0L), Arrays.asList("a", at(1), 1L, null),
                        List.of(false, 0L), Arrays.asList("a", at(2), null, 2L))
                .forEach((name, value) ->
                        earlier.table("cells").put(KeyGroups.ofKey(key), List.of(10L, key, name), value));
        WindowedStep step =
                new WindowedStep(KEY, TENS, new Join(FIELDS, List.of("key", "time", "other"), Join.Unmatched.NONE));
        WindowOperator join =
                WindowOperator.of(step, State.of(earlier.takeChanges().written()), KeyGroups.ALL);

        join.closeAll(0);

        assertThat(join.results(10))
                .toIterable()
                .map(TimedOperator.Emission::values)
                .containsExactly(List.of("a", at(1), 1L, 2L, at(0), at(10)));
    }

    @Test
    void aJoinCanGiveOnlyTheUnmatchedOfAWindow() throws Exception {
        List<String> other = List.of("key", "time", "other");
        Event paid = new Event("paid", 1, 1L);
        Event unpaid = new Event("unpaid", 2, 2L);

        assertThat(run(
                        new WindowedStep(KEY, TENS, Join.onlyUnmatched(FIELDS, other, Join.Unmatched.FIRST)),
                        Stream.of(paid.row(FIELDS), unpaid.row(FIELDS), paid.row(other))))
                .containsExactly(List.of("unpaid", at(2), 2L, at(0), at(10)));
    }

    private static List<Event> partners(Event event, List<Event> others) {
        return others.stream()
                .filter(other -> other.key().equals(event.key()) && other.start() == event.start())
                .toList();
    }

    private static List<Object> pair(Event event, Long first, Long second) {
        return Arrays.asList(event.key(), at(event.time()), first, second, at(event.start()), at(event.start() + 10));
    }

    @net.jqwik.api.Property(seed = "5", tries = 100)
    void aSpikeIsACountFarAboveTheKeysOwnPast(@ForAll long seed) throws Exception {
        List<Event> events = events(new Random(seed));
        Map<List<Object>, Long> counts = events.stream()
                .collect(groupingBy(event -> List.of(event.key(), event.start()), Collectors.counting()));
        long first = events.stream().mapToLong(Event::start).min().orElse(0);
        List<List<Object>> expected = new ArrayList<>();
        counts.forEach((pane, count) -> {
            long start = (Long) pane.get(1);
            LongStream.of(start - 10, start - 20, start - 30)
                    .filter(earlier -> earlier > first)
                    .map(earlier -> counts.getOrDefault(List.of(pane.get(0), earlier), 0L))
                    .average()
                    .stream()
                    .filter(usual -> count >= 2 && count >= 1.5 * usual)
                    .forEach(usual -> expected.add(List.of(pane.get(0), at(start), at(start + 10), count, usual)));
        });

        assertThat(run(new WindowedStep(KEY, TENS, new Spikes(FIELDS, 3, 1.5, 2)), rows(events)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Test
    void aDayLongWindowKeepsOneEntryPerKeyHoweverManyRowsCome() throws Exception {
        State state = State.of(Map.of());
        Aggregate mean = new Aggregate(FIELDS).figure("mean", Statistic.MEAN, "value");
        WindowOperator windows =
                WindowOperator.of(new WindowedStep(KEY, Windowing.of(Duration.ofDays(1)), mean), state, KeyGroups.ALL);
        for (long n = 0; n < 50_000; n++) {
            windows.add(new Event("k" + n % 10, n, n).row(FIELDS), n, RecordId.unidentified(new Origin("test", n)));
        }

        assertThat(state.table("cells").entries()).hasSize(10);
    }

    @Test
    void aRowThatWouldOverflowASumIsRejectedAndChangesNothing() throws Exception {
        Step step = UncheckpointedStep.of(new WindowedStep(
                KEY, Windowing.wholeInput(), new Aggregate(FIELDS).count("n").figure("sum", Statistic.SUM, "value")));
        List<Object> out = new ArrayList<>();
        Step.Output collect = (stream, values) -> out.add(values);
        step.open(Task.alone("test"));
        step.apply(new Event("a", 0, Long.MAX_VALUE).row(FIELDS), collect);

        assertThatThrownBy(() -> step.apply(new Event("a", 0, 1L).row(FIELDS), collect))
                .hasMessage("sum: adding 1 would make the sum too large");
        step.finish(collect);
        assertThat(out).containsExactly(List.of("a", 1L, Long.MAX_VALUE));
    }

    @Test
    void ofAKeysUpdatesOnlyTheLatestIsRanked() throws Exception {
        List<Event> counts = Stream.of("a1", "b1", "a2", "a3", "c1", "b2", "a4", "a5")
                .map(update -> new Event(update.substring(0, 1), 0, Long.valueOf(update.substring(1))))
                .toList();
        for (boolean lowest : List.of(false, true)) {
            TopN top = new TopN(FIELDS, "value", lowest, 3, List.of(), "rank", KEY);

            assertThat(run(new WindowedStep(List.of(), Windowing.wholeInput(), top), rows(counts)))
                    .map(row -> row.get(0) + "=" + row.get(2))
                    .isEqualTo(lowest ? List.of("c=1", "b=2", "a=5") : List.of("a=5", "b=2", "c=1"));
        }
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", " "})
    void aMissingKeyJoinsNothing(String key) throws Exception {
        List<String> other = List.of("key", "time", "other");
        Event event = new Event(key, 0, 1L);

        assertThat(run(
                        new WindowedStep(KEY, TENS, new Join(FIELDS, other, Join.Unmatched.NONE)),
                        Stream.of(event.row(FIELDS), event.row(other))))
                .isEmpty();
    }
}
