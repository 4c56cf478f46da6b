package dev.isobar.engine.window;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.JsonRows;
import dev.isobar.api.KeyedStep;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.Span;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.components.probe.protocol.StreamNames;
import dev.isobar.engine.host.Outages;
import dev.isobar.engine.host.ProgressMark;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Codec;
import dev.isobar.engine.state.Deadlines;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.KeyedState;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import dev.isobar.engine.state.StepResults;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoField;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs one task of a {@link KeyedStep} with event time. Rows are buffered until the watermark has passed them, and are then
 * applied in time order, interleaved with the timers. So neither a shuffle nor a replay changes the order that the step
 * sees.
 */
public final class OrderedRows implements TimedOperator {
    /** Further from 1970 than any row or timer. */
    private static final long END_OF_TIME = 1L << 50;

    /**
     * A result's position is its time multiplied by this, so that all tasks advance together and a millisecond has room for
     * many results.
     */
    private static final long POSITIONS_PER_MILLISECOND = 1_024;

    /** A timer that always sets another would otherwise keep the input from ending. */
    private static final int MOST_TIMERS_AT_THE_END = 1_000;

    private static final List<String> CLOSED = List.of("closed");
    private static final List<String> LAST_POSITION = List.of("position");

    /** A call of the step's {@code apply} or {@code onTimer}. */
    private interface Body {
        void run(KeyedStep.Context context) throws Exception;
    }

    private final KeyedStep step;
    private final Windowing windowing;
    private final KeyedState keys;

    /** By time and id: the row's key, origin, fields and values. */
    private final StateTable rows;

    /** By position and branch: the stream, values and fingerprint, and for a rejection its origin. */
    private final StateTable results;

    private final StateTable progress;
    private final Deadlines dueRows = new Deadlines();
    private final NavigableMap<Long, List<StateTable.Entry>> unreleased = new TreeMap<>();
    private final Map<List<?>, Integer> timersAtTheEnd = new HashMap<>();

    // The waiting rows of sampled records, by the hash of their id, and the results that those have given.
    private final Set<Long> sampled = new HashSet<>();
    private final Map<StateTable.Entry, Span> madeFrom = new HashMap<>();
    private long closed;

    public OrderedRows(KeyedStep step, State state) throws IOException {
        KeyedStep.EventTime time = step.eventTime().orElseThrow();
        this.step = step;
        this.windowing = Windowing.of(Duration.ofMillis(1)).byEventTime(time.field(), time.lateness());
        this.keys = new KeyedState(step, state);
        this.rows = state.loggedTable("rows");
        this.results = state.loggedTable("results");
        this.progress = state.table("timed");
        this.closed = progress.number(CLOSED, -END_OF_TIME);
        rows.entries().forEach(row -> dueRows.add((Long) row.key().get(0), row.key()));
        results.entries().forEach(this::index);
    }

    private void index(StateTable.Entry result) {
        unreleased
                .computeIfAbsent((Long) result.key().get(0), unused -> new ArrayList<>(1))
                .add(result);
    }

    @Override
    public Windowing windowing() {
        return windowing;
    }

    @Override
    public long timeOf(Row row, long now) throws BadValueException {
        return windowing.eventTime(row);
    }

    @Override
    public long deadline(long time) {
        return time + 1;
    }

    @Override
    public long closed() {
        return closed;
    }

    @Override
    public Optional<List<@Nullable Object>> late(Row row) {
        return Optional.ofNullable(step.namedStreams().get(KeyedStep.LATE)).map(row::select);
    }

    @Override
    public void add(Row row, long time, RecordId id) throws BadValueException {
        List<?> key = row.selectKey(step.key());
        long nanos =
                requireNonNull(row.get(windowing.timeField(), Instant.class)).getLong(ChronoField.NANO_OF_SECOND);
        List<Long> name = new ArrayList<>(List.of(time, nanos, id.sequence(), id.order(), id.hash()));
        // Only records without an identity can collide.
        while (rows.get(name) != null) {
            name.set(3, name.get(3) + 1);
        }
        Origin origin = id.origin();
        rows.put(
                KeyGroups.ofKey(key),
                name,
                List.of(key, origin.source(), origin.line(), row.fields(), storable(row.fields(), row.values())));
        dueRows.add(time, name);
        if (id.trace() != 0) {
            sampled.add(id.hash());
        }
    }

    @Override
    public Span placeOf(Row row, long time, RecordId id) {
        return new Span(id.hash(), time, time);
    }

    @Override
    public String holderOf(long time) {
        return "the rows that wait for the watermark to pass " + Instant.ofEpochMilli(time);
    }

    @Override
    public void find(StateSearch search) {
        keys.find(search);
        rows.entries().stream()
                .filter(entry -> search.isFor((List<?>) entry.value().get(0)))
                .sorted(Comparator.comparing(StateTable.Entry::key, ValueOrder::compare))
                .forEach(entry -> {
                    Row row = rowOf(entry.value());
                    search.found(
                            (List<?>) entry.value().get(0),
                            "row that waits for the watermark",
                            row.fields(),
                            row.values(),
                            entry.changedAt());
                });
    }

    private static List<?> storable(List<String> fields, List<?> values) throws BadValueException {
        List<@Nullable Object> copy = new ArrayList<>(values.size());
        for (int i = 0; i < values.size(); i++) {
            copy.add(Codec.copy(fields.get(i), values.get(i)));
        }
        return copy;
    }

    @Override
    public void closeUntil(long watermark, long now) throws IOException {
        keys.expire(now);
        close(Math.min(watermark, END_OF_TIME / 2), now);
    }

    @Override
    public void closeAll(long now) throws IOException {
        close(END_OF_TIME, now);
    }

    private void close(long watermark, long now) throws IOException {
        while (true) {
            Deadlines.Due row = dueRows.before(watermark);
            Deadlines.Due timer = keys.firstTimerBefore(row == null ? watermark : row.time());
            if (timer != null) {
                fire(timer, watermark == END_OF_TIME && row == null, now);
            } else if (row != null) {
                apply(row, now);
            } else {
                break;
            }
        }
        if (watermark > closed) {
            closed = watermark;
            progress.put(CLOSED, List.of(closed));
        }
    }

    @SuppressWarnings("unchecked") // As add() wrote it.
    private static Row rowOf(List<?> stored) {
        return new Row((List<String>) stored.get(3), (List<?>) stored.get(4));
    }

    private void apply(Deadlines.Due due, long now) throws IOException {
        List<?> stored = requireNonNull(rows.get(due.key()));
        Row row = rowOf(stored);
        List<StateTable.Entry> made = call(
                (List<?>) stored.get(0),
                due.time(),
                due.time(),
                now,
                context -> step.apply(row, context),
                new Origin((String) stored.get(1), (Long) stored.get(2)),
                row);
        long id = (Long) due.key().get(4);
        if (!sampled.isEmpty() && sampled.remove(id)) {
            made.forEach(result -> madeFrom.put(result, new Span(id, due.time(), due.time())));
        }
        rows.remove(due.key());
        dueRows.remove(due.time(), due.key());
    }

    private void fire(Deadlines.Due timer, boolean atTheEnd, long now) throws IOException {
        if (!atTheEnd || timersAtTheEnd.merge(timer.key(), 1, Integer::sum) <= MOST_TIMERS_AT_THE_END) {
            Instant time = Instant.ofEpochMilli(timer.time());
            call(
                    timer.key(),
                    timer.time(),
                    timer.time() + 1,
                    now,
                    context -> step.onTimer(time, context),
                    new Origin("the timer " + time, 0),
                    new Row(step.key(), timer.key()));
        }
        keys.removeTimer(timer);
    }

    /** Returns the entries of its results. */
    private List<StateTable.Entry> call(
            List<?> key, long time, long earliestTimer, long now, Body body, Origin origin, Row shown)
            throws IOException {
        List<List<?>> made = new ArrayList<>();
        long keyHash = Hashes.of(key);
        try {
            body.run(keys.begin(key, keyHash, now, earliestTimer));
            StepResults outputs = keys.results();
            for (int i = 0; i < outputs.size(); i++) {
                String stream = outputs.stream(i);
                List<?> values = storable(step.namedStreams().getOrDefault(stream, step.fields()), outputs.values(i));
                made.add(List.of(stream, values, KeyedState.fingerprint(step, keyHash, stream, outputs.values(i))));
            }
            keys.commit();
        } catch (Exception | StackOverflowError e) {
            if (Outages.isOutage(e)) {
                throw new IOException(BadValueException.reason(e), e);
            }
            List<String> rejection = List.of(BadValueException.reason(e), JsonRows.text(shown));
            made.clear();
            made.add(List.of(StreamNames.ERRORS, rejection, Hashes.of(rejection), origin.source(), origin.line()));
        }
        List<StateTable.Entry> entries = new ArrayList<>(made.size());
        for (List<?> result : made) {
            long position = Math.max(nextPosition(), time * POSITIONS_PER_MILLISECOND);
            progress.put(LAST_POSITION, List.of(position));
            entries.add(results.put(KeyGroups.ofHash(keyHash), List.of(position, keyHash), result));
        }
        entries.forEach(this::index);
        return entries;
    }

    private long nextPosition() {
        return Math.max(closed * POSITIONS_PER_MILLISECOND, progress.number(LAST_POSITION, Long.MIN_VALUE) + 1);
    }

    @Override
    public OptionalLong positionAfter(long position) {
        Long following = unreleased.higherKey(position);
        return following == null ? OptionalLong.empty() : OptionalLong.of(following);
    }

    @Override
    public Iterator<Emission> results(long position) {
        return unreleased.getOrDefault(position, List.of()).stream()
                .map(result -> {
                    List<?> stored = result.value();
                    return new Emission(
                            (String) stored.get(0),
                            new ArrayList<>((List<?>) stored.get(1)),
                            position,
                            (Long) result.key().get(1),
                            result.group(),
                            (Long) stored.get(2),
                            stored.size() > 3 ? new Origin((String) stored.get(3), (Long) stored.get(4)) : null,
                            () -> Stream.ofNullable(madeFrom.get(result)).toList());
                })
                .toList()
                .iterator();
    }

    @Override
    public void releaseBefore(long position) {
        Map<Long, List<StateTable.Entry>> acked = unreleased.headMap(position);
        acked.values()
                .forEach(all -> all.forEach(result -> {
                    results.remove(result.key());
                    madeFrom.remove(result);
                }));
        acked.clear();
    }

    @Override
    public long ackedPrefix() {
        if (!unreleased.isEmpty()) {
            return unreleased.firstKey();
        }
        return closed == END_OF_TIME && held() == 0 ? ProgressMark.ENDED : nextPosition();
    }

    @Override
    public long held() {
        return (long) rows.size() + keys.timerCount();
    }

    @Override
    public long keyCount() {
        return keys.keyCount();
    }
}
