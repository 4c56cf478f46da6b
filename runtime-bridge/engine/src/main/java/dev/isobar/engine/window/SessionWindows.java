package dev.isobar.engine.window;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.window.MergingSummary;
import dev.isobar.api.window.Summary;
import dev.isobar.api.window.ValueOrder;
import dev.isobar.api.window.WindowedStep;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.StateSearch;
import dev.isobar.engine.host.RecordId;
import dev.isobar.engine.state.Deadlines;
import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.State;
import dev.isobar.engine.state.StateTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.OptionalLong;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Sessions: the runs of a key's rows in which none comes more than the gap after the one before. Each has one pane, however
 * long it lasts. A row at a session's very end still belongs to it, so its position is a millisecond after that. A row that
 * is not late can therefore reach only open sessions.
 */
final class SessionWindows extends WindowOperator {
    private static final long CLOCK_STEP_MILLIS = 1_000;

    /**
     * @param end the gap after its last row
     * @param pane named by the key and the time of any one of its rows, which no other session of that key has
     */
    private record Session(long start, long end, Cells pane) {
        long position() {
            return end + 1;
        }

        List<?> name() {
            return List.of(pane.end(), pane.key());
        }
    }

    private final MergingSummary summary;
    private final long gap;
    private final StateTable cells;

    /** The start and the end of each session, by its name. */
    private final StateTable bounds;

    private final Map<List<?>, NavigableMap<Long, Session>> byKeyAndStart = new HashMap<>();
    private final NavigableMap<Long, Map<List<?>, Session>> byPositionAndKey = new TreeMap<>();
    private final Deadlines starts = new Deadlines();

    SessionWindows(WindowedStep step, MergingSummary summary, State state, KeyGroups groups) {
        super(step, state, groups);
        this.summary = summary;
        this.gap = step.windowing().size();
        this.cells = state.loggedTable("cells");
        this.bounds = state.loggedTable("sessions");
        Map<List<?>, Cells> panes = new HashMap<>();
        for (StateTable.Entry entry : bounds.entries()) {
            Cells pane = new Cells(
                    cells, (Long) entry.key().get(0), (List<?>) entry.key().get(1));
            panes.put(entry.key(), pane);
            open(new Session((Long) entry.value().get(0), (Long) entry.value().get(1), pane));
        }
        for (StateTable.Entry cell : cells.entries()) {
            requireNonNull(panes.get(cell.key().subList(0, 2)))
                    .restore((List<?>) cell.key().get(2), cell);
        }
    }

    @Override
    public void add(Row row, long time, RecordId id) throws BadValueException {
        List<?> key = keyOf(row);
        NavigableMap<Long, Session> sessions = byKeyAndStart.getOrDefault(key, Collections.emptyNavigableMap());
        Session earlier = ifInReach(sessions.floorEntry(time), time);
        Session later = ifInReach(sessions.higherEntry(time), time);
        Session reached = earlier == null ? later : earlier;
        if (earlier != null && later != null) {
            bridge(earlier, later, row, time, id);
        } else if (reached != null) {
            summary.add(row, reached.pane(), 1, id.order());
            extend(reached, Math.min(reached.start(), time), Math.max(reached.end(), time + gap));
        } else {
            Session session = new Session(time, time + gap, new Cells(cells, time, key));
            summary.add(row, session.pane(), 1, id.order());
            open(session);
            save(session);
        }
    }

    private @Nullable Session ifInReach(Map.@Nullable Entry<Long, Session> nearest, long time) {
        return nearest != null
                        && nearest.getKey() <= time + gap
                        && time <= nearest.getValue().end()
                ? nearest.getValue()
                : null;
    }

    /**
     * Merges the smaller session and the row into the larger, so that a cell moves only a logarithmic number of times. The
     * row goes by way of a pane of its own, so that a failure changes neither session.
     */
    private void bridge(Session earlier, Session later, Row row, long time, RecordId id) throws BadValueException {
        boolean earlierIsLarger =
                earlier.pane().names().size() >= later.pane().names().size();
        Session larger = earlierIsLarger ? earlier : later;
        Session smaller = earlierIsLarger ? later : earlier;
        Cells ofRow = new Cells(cells, time, larger.pane().key());
        try {
            summary.add(row, ofRow, 1, id.order());
            summary.merge(larger.pane(), List.of(smaller.pane(), ofRow));
        } finally {
            ofRow.discard();
        }
        drop(smaller);
        extend(larger, earlier.start(), later.end());
    }

    private void extend(Session session, long start, long end) {
        if (start == session.start() && end == session.end()) {
            return;
        }
        Session longer = new Session(start, end, session.pane());
        unindexPosition(session);
        if (start != session.start()) {
            unindexStart(session);
            starts.add(start, session.pane().key());
        }
        index(longer);
        save(longer);
    }

    private void open(Session session) {
        starts.add(session.start(), session.pane().key());
        index(session);
    }

    private void save(Session session) {
        bounds.put(session.pane().group(), session.name(), List.of(session.start(), session.end()));
    }

    private void drop(Session session) {
        unindexPosition(session);
        unindexStart(session);
        bounds.remove(session.name());
        session.pane().discard();
    }

    private void index(Session session) {
        List<?> key = session.pane().key();
        byKeyAndStart.computeIfAbsent(key, unused -> new TreeMap<>()).put(session.start(), session);
        byPositionAndKey
                .computeIfAbsent(session.position(), unused -> new HashMap<>(2))
                .put(key, session);
    }

    private void unindexPosition(Session session) {
        remove(byPositionAndKey, session.position(), session.pane().key());
    }

    private void unindexStart(Session session) {
        remove(byKeyAndStart, session.pane().key(), session.start());
        starts.remove(session.start(), session.pane().key());
    }

    private static <A, B> void remove(Map<A, ? extends Map<B, Session>> index, A outer, B inner) {
        Map<B, Session> sessions = requireNonNull(index.get(outer));
        sessions.remove(inner);
        if (sessions.isEmpty()) {
            index.remove(outer);
        }
    }

    /** The clock moves between any two pulses, so it is rounded, or an idle task would save a checkpoint for each. */
    @Override
    public void closeUntil(long watermark, long now) {
        long rounding = windowing().isByEventTime() ? 0 : Math.floorMod(watermark, Math.min(gap, CLOCK_STEP_MILLIS));
        super.closeUntil(watermark - rounding, now);
    }

    @Override
    public OptionalLong positionAfter(long position) {
        Long following = byPositionAndKey.higherKey(position);
        return following == null ? OptionalLong.empty() : progress.ifClosed(following);
    }

    /** In the order of their keys. */
    @Override
    public Iterator<Emission> results(long position) {
        List<Session> due = new ArrayList<>(
                byPositionAndKey.getOrDefault(position, Map.of()).values());
        due.sort(Comparator.comparing(session -> session.pane().key(), ValueOrder::compare));
        return due.stream()
                .flatMap(session -> resultsOf(window(session), position))
                .iterator();
    }

    private static Summary.Window window(Session session) {
        return new Summary.Window(
                session.pane().key(),
                List.of(Instant.ofEpochMilli(session.start()), Instant.ofEpochMilli(session.end())),
                session.end(),
                List.of(session.pane()),
                0);
    }

    @Override
    void dropUpTo(long position) {
        byPositionAndKey.headMap(position, true).values().stream()
                .flatMap(sessions -> sessions.values().stream())
                .toList()
                .forEach(this::drop);
    }

    /** The oldest session that is not released holds back the watermark of the start, but not that of the end. */
    @Override
    public Map<String, Long> watermarks() {
        long released = progress.released();
        Deadlines.Due oldest = starts.before(released);
        return Map.of(Windowing.START, oldest == null ? released : oldest.time(), Windowing.END, released);
    }

    @Override
    public long held() {
        return byPositionAndKey.higherKey(closed()) == null ? 0 : bounds.size();
    }

    @Override
    public long keyCount() {
        return byKeyAndStart.size();
    }

    @Override
    public long openWindows() {
        return held();
    }

    @Override
    public String holderOf(long time) {
        return "its key's session at " + Instant.ofEpochMilli(time);
    }

    @Override
    public void find(StateSearch search) {
        byKeyAndStart.forEach((key, sessions) -> {
            if (search.isFor(key)) {
                for (Session session : sessions.values()) {
                    Summary.Window window = window(session);
                    String name = "the session from " + window.bounds().get(0) + " to "
                            + window.bounds().get(1);
                    show(window, session.pane(), name + (session.position() <= closed() ? " (closed)" : ""), search);
                }
            }
        });
    }
}
