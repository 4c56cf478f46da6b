package dev.isobar.components.aggregate;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.window.WindowFunction;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.join.Join;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.window.WindowOperator;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

/** Sessions, interval joins and a zone's days against brute force, in any order of arrival and through restarts. */
class SessionsAndIntervalsTest {
    private static final List<String> FIRST = List.of("key", "time", "value");
    private static final List<String> SECOND = List.of("other", "time", "key");
    private static final long SPAN = 10;

    private record Event(String key, long time, long value) {
        Row first() {
            return new Row(FIRST, List.of(key, at(time), value));
        }

        Row second() {
            return new Row(SECOND, List.of(value, at(time), key));
        }
    }

    private static Instant at(long millis) {
        return Instant.ofEpochMilli(millis);
    }

    private static List<Event> events(Random random) {
        return Stream.generate(() -> new Event(
                        List.of("a", "b", "c", "").get(random.nextInt(4)), random.nextInt(150) - 50, random.nextInt(5)))
                .limit(random.nextInt(90))
                .toList();
    }

    /** In anything from time order to no order. */
    private static List<Row> disordered(Stream<Row> rows, Random random, long unit) {
        long disorder = unit << random.nextInt(10);
        return rows.map(row -> Map.entry(row.get("time", Instant.class).plusMillis(random.nextLong(disorder)), row))
                .sorted(Map.Entry.comparingByKey())
                .map(Map.Entry::getValue)
                .toList();
    }

    private static WindowedStep step(Windowing windowing, WindowFunction summary) {
        return new WindowedStep(List.of("key"), windowing.byEventTime("time", Duration.ZERO), summary);
    }

    private static WindowedStep sessions(Aggregate figures) {
        return step(Windowing.sessions(Duration.ofMillis(SPAN)), figures);
    }

    private static WindowedStep interval(Join join) {
        return step(Windowing.within(Duration.ofMillis(SPAN)), join);
    }

    @Property(seed = "5", tries = 150)
    void aSessionIsARunOfRowsWithNoLongerGap(@ForAll long seed) throws Exception {
        Random random = new Random(seed);
        List<Event> events = events(random);
        List<List<Event>> runs = new ArrayList<>();
        Event last = null;
        for (Event event : events.stream()
                .sorted(Comparator.comparing(Event::key).thenComparing(Event::time))
                .toList()) {
            if (last == null || !last.key().equals(event.key()) || event.time() - last.time() > SPAN) {
                runs.add(new ArrayList<>());
            }
            runs.get(runs.size() - 1).add(event);
            last = event;
        }
        List<List<Object>> expected = new ArrayList<>();
        for (List<Event> run : runs) {
            LongSummaryStatistics values = run.stream().mapToLong(Event::value).summaryStatistics();
            expected.add(List.of(
                    run.get(0).key(),
                    at(run.get(0).time()),
                    at(run.get(run.size() - 1).time() + SPAN),
                    values.getCount(),
                    values.getSum(),
                    values.getAverage(),
                    values.getMin(),
                    values.getMax(),
                    run.stream().map(Event::value).distinct().count()));
        }
        Aggregate figures = new Aggregate(FIRST);
        Stream.of(Statistic.values()).forEach(statistic -> figures.figure(statistic.name(), statistic, "value"));

        assertThat(new RestartedTasks(sessions(figures), random)
                        .run(disordered(events.stream().map(Event::first), random, 1)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    @Property(seed = "5", tries = 200)
    void anIntervalJoinGivesWhatTwoLoopsWould(@ForAll long seed, @ForAll Join.Unmatched unmatched, @ForAll boolean only)
            throws Exception {
        Random random = new Random(seed);
        List<Event> firsts = events(random);
        List<Event> seconds = events(random);
        boolean oneSide = only && unmatched != Join.Unmatched.BOTH;
        List<List<Object>> expected = new ArrayList<>();
        for (Event first : firsts) {
            seconds.stream()
                    .filter(second -> !only && arePartners(first, second))
                    .forEach(second ->
                            expected.add(List.of(first.key(), at(first.time()), first.value(), second.value())));
            if (unmatched.name().matches("FIRST|BOTH")
                    && seconds.stream().noneMatch(second -> arePartners(first, second))) {
                expected.add(
                        oneSide
                                ? List.copyOf(first.first().values())
                                : Arrays.asList(first.key(), at(first.time()), first.value(), null));
            }
        }
        for (Event second : seconds) {
            if (unmatched.name().matches("SECOND|BOTH")
                    && firsts.stream().noneMatch(first -> arePartners(first, second))) {
                expected.add(
                        oneSide
                                ? List.copyOf(second.second().values())
                                : Arrays.asList(second.key(), at(second.time()), null, second.value()));
            }
        }
        Join join = only ? Join.onlyUnmatched(FIRST, SECOND, unmatched) : new Join(FIRST, SECOND, unmatched);
        Stream<Row> rows = Stream.concat(
                firsts.stream().map(Event::first), seconds.stream().map(Event::second));

        assertThat(new RestartedTasks(interval(join), random).run(disordered(rows, random, 1)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static boolean arePartners(Event first, Event second) {
        long after = second.time() - first.time();
        return !first.key().isEmpty() && first.key().equals(second.key()) && after >= 0 && after <= SPAN;
    }

    @Property(seed = "5", tries = 40)
    void slidingDaysAreThoseOfTheZonesCalendar(@ForAll long seed, @ForAll boolean inSpring) throws Exception {
        Random random = new Random(seed);
        ZoneId zone = ZoneId.of("America/New_York");
        long change = Instant.parse(inSpring ? "2024-03-10T07:00:00Z" : "2024-11-03T06:00:00Z")
                .toEpochMilli();
        long hour = Duration.ofHours(1).toMillis();
        List<Event> events = events(random).stream()
                .map(event -> new Event(event.key(), change + event.time() * hour, event.value()))
                .toList();
        List<List<Object>> expected = new ArrayList<>();
        events.stream()
                .flatMap(event -> LongStream.range(0, 3)
                        .mapToObj(back -> Map.entry(
                                event.key(),
                                LocalDate.ofInstant(at(event.time()), zone).minusDays(back))))
                .collect(groupingBy(window -> window, Collectors.counting()))
                .forEach((window, count) -> expected.add(List.of(
                        window.getKey(),
                        window.getValue().atStartOfDay(zone).toInstant(),
                        window.getValue().plusDays(3).atStartOfDay(zone).toInstant(),
                        count)));
        Windowing days =
                Windowing.of(Duration.ofDays(3)).sliding(Duration.ofDays(1)).in(zone);

        assertThat(new RestartedTasks(step(days, new Aggregate(FIRST).count("n")), random)
                        .run(disordered(events.stream().map(Event::first), random, hour)))
                .containsExactlyInAnyOrderElementsOf(expected);
    }

    private static void add(WindowOperator operator, Row row) throws BadValueException {
        operator.add(row, operator.timeOf(row, 0), RecordId.unidentified(new Origin("test", 0)));
    }

    /** Closes up to the watermark, and acks the results. */
    private static List<List<Object>> advance(WindowOperator operator, long watermark) {
        List<List<Object>> results = new ArrayList<>();
        operator.closeUntil(watermark, 0);
        for (OptionalLong at = operator.positionAfter(Long.MIN_VALUE);
                at.isPresent();
                at = operator.positionAfter(at.getAsLong())) {
            operator.results(at.getAsLong()).forEachRemaining(result -> results.add(result.values()));
        }
        operator.releaseBefore(ProgressMark.ENDED);
        return results;
    }

    @Test
    void aResultIsDueAsSoonAsNothingCanChangeIt() throws Exception {
        WindowOperator session =
                WindowOperator.of(sessions(new Aggregate(FIRST).count("n")), new State(), KeyGroups.ALL);
        add(session, new Event("a", 0, 0).first());
        assertThat(advance(session, SPAN)).isEmpty();
        assertThat(session.held()).isPositive();
        assertThat(session.deadline(SPAN - 1))
                .as("a row behind the watermark is late")
                .isEqualTo(session.closed());
        assertThat(advance(session, SPAN + 1)).containsExactly(List.of("a", at(0), at(SPAN), 1L));

        WindowOperator join =
                WindowOperator.of(interval(new Join(FIRST, SECOND, Join.Unmatched.FIRST)), new State(), KeyGroups.ALL);
        add(join, new Event("paid", 0, 1).first());
        add(join, new Event("unpaid", 0, 2).first());
        add(join, new Event("paid", 3, 7).second());
        assertThat(advance(join, 3)).isEmpty();
        assertThat(advance(join, 4)).containsExactly(List.of("paid", at(0), 1L, 7L));
        assertThat(advance(join, SPAN)).isEmpty();
        assertThat(join.held()).isPositive();
        assertThat(advance(join, SPAN + 1)).containsExactly(Arrays.asList("unpaid", at(0), 2L, null));
        assertThat(join.held()).isZero();
    }

    @Test
    void aKeyThatNeverPausesKeepsItsStateSmall() throws Exception {
        State ofSession = new State();
        State ofJoin = new State();
        WindowOperator session = WindowOperator.of(sessions(new Aggregate(FIRST).count("n")), ofSession, KeyGroups.ALL);
        WindowOperator join =
                WindowOperator.of(interval(new Join(FIRST, SECOND, Join.Unmatched.BOTH)), ofJoin, KeyGroups.ALL);
        for (long time = 0; time < 100_000; time += 2 * SPAN) {
            // Each second row bridges two sessions.
            for (long at : List.of(time + SPAN, time)) {
                add(session, new Event("a", at, 0).first());
                add(join, new Event("a", at, 0).first());
                add(join, new Event("a", at, 0).second());
            }
            advance(session, time + 2 * SPAN);
            advance(join, time + 2 * SPAN);
        }

        assertThat(ofSession.table("cells").size() + ofSession.table("sessions").size())
                .isEqualTo(2);
        assertThat(ofJoin.table("joined").size()).isEqualTo(2);
        assertThat(advance(session, 200_000)).containsExactly(List.of("a", at(0), at(100_000), 10_000L));
    }

    @Test
    void aRowWhoseSessionsWouldOverflowTogetherIsRejectedAndChangesNeither() throws Exception {
        State state = new State();
        WindowOperator operator = WindowOperator.of(
                sessions(new Aggregate(FIRST).count("n").figure("sum", Statistic.SUM, "value")), state, KeyGroups.ALL);
        add(operator, new Event("a", 0, Long.MAX_VALUE).first());
        add(operator, new Event("a", 2 * SPAN, 1).first());

        assertThatThrownBy(() -> add(operator, new Event("a", SPAN, 0).first()))
                .hasMessage("sum: merging two sessions would make the sum too large");
        assertThat(advance(operator, 100))
                .containsExactly(
                        List.of("a", at(0), at(SPAN), 1L, Long.MAX_VALUE),
                        List.of("a", at(2 * SPAN), at(3 * SPAN), 1L, 1L));
        assertThat(state.bytes()).isZero();
    }
}
