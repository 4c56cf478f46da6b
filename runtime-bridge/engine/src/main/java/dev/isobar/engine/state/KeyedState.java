package dev.isobar.engine.state;

import static dev.isobar.engine.state.PackedTable.NEVER;
import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.KeyedStep;
import dev.isobar.api.NamedState;
import dev.isobar.api.Step;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.StateSearch;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The values and timers of a {@link KeyedStep}'s keys in one task. A call's changes are buffered, and applied only if it
 * returns normally.
 */
public final class KeyedState {

    private static final long DEFAULT_STREAM_HASH = Hashes.of(Step.DEFAULT_STREAM);

    private final Map<String, List<String>> streams;
    private final List<String> defaultFields;
    private final boolean hasTimers;
    private final UnaryOperator<String> shownName;

    /** For each key: each value's name and the value, in turn. */
    private final PackedTable values;

    private final StateTable timers;
    private final Deadlines dueTimers = new Deadlines();
    private long expiredAt;
    private Call call = new Call();

    public KeyedState(KeyedStep step, State state) throws IOException {
        this.streams = step.namedStreams();
        this.defaultFields = step.fields();
        this.hasTimers = step.eventTime().isPresent();
        this.shownName = step instanceof NamedState named ? named::shownName : UnaryOperator.identity();
        this.values = state.packedTable();
        this.timers = state.loggedTable("timers");
        migrate(state.table("values"));
        timers.entries()
                .forEach(timer -> dueTimers.add(
                        (Long) timer.key().get(1), (List<?>) timer.key().get(0)));
    }

    /** Format 1 has an entry of the store for each key, with its expiry before its values. */
    private void migrate(StateTable earlier) throws IOException {
        for (StateTable.Entry entry : earlier.entries()) {
            List<?> stored = entry.value();
            values.seek(entry.key(), Hashes.of(entry.key()), 0, new ArrayList<>());
            values.put((Long) stored.get(0), stored.subList(1, stored.size()), StateSearch.UNCHANGED);
            earlier.remove(entry.key());
        }
    }

    /** Says that the keys with these hashes come next. */
    public void expect(long[] keyHashes, int count) {
        values.prefetch(keyHashes, count);
        // For the reason that StepResults gives.
        call = new Call();
    }

    /**
     * Begins a call for a key, and returns the context to give to the step. Nothing changes until {@link #commit}.
     *
     * @param keyHash as {@link Hashes#of} gives it
     * @param earliestTimer a timer that is set for an earlier time is moved to this one
     */
    public KeyedStep.Context begin(List<?> key, long keyHash, long now, long earliestTimer) {
        call.begin(key, keyHash, now, earliestTimer);
        return call;
    }

    /** What the step has emitted, until the next call begins. Throws if it has misused its context. */
    public StepResults results() throws BadValueException {
        if (call.fault != null) {
            throw call.fault;
        }
        return call.results;
    }

    /** Applies the call's changes. If it throws, it has applied none. */
    public void commit() throws IOException {
        if (call.changed && call.held.isEmpty()) {
            values.remove();
        } else if (call.changed) {
            try {
                values.put(call.expiry, call.held, call.now);
            } catch (IOException noRoom) {
                // The task retries this record and does nothing else, so only here can it make room.
                expire(call.now);
                throw noRoom;
            }
        }
        if (call.timerChanges != null) {
            changeTimers(call.key, call.timerChanges);
        }
    }

    private void changeTimers(List<?> key, Map<Long, Boolean> changes) {
        changes.forEach((time, set) -> {
            if (set) {
                timers.put(KeyGroups.ofKey(key), List.of(key, time), List.of());
                dueTimers.add(time, key);
            } else {
                removeTimer(new Deadlines.Due(time, key));
            }
        });
    }

    /** A hash of a result that is the same when the result is computed again after a rollback. */
    public static long fingerprint(KeyedStep step, long keyHash, String stream, List<?> result) {
        long streamHash = stream.equals(Step.DEFAULT_STREAM) ? DEFAULT_STREAM_HASH : Hashes.of(stream);
        return Hashes.ofList(keyHash, streamHash, Hashes.of(step.identity(result)));
    }

    /** Frees the room of keys whose time is up. Calls see them as gone in any case. */
    public void expire(long now) throws IOException {
        expiredAt = now;
        values.expire(now);
    }

    public Deadlines.@Nullable Due firstTimerBefore(long time) {
        return dueTimers.before(time);
    }

    public void removeTimer(Deadlines.Due timer) {
        timers.remove(List.of(timer.key(), timer.time()));
        dueTimers.remove(timer.time(), timer.key());
    }

    /** Gives the search the values and the timers of its key. */
    public void find(StateSearch search) {
        values.find(search::isFor, expiredAt, (key, expiry, stored, changedAt) -> {
            List<String> names = new ArrayList<>();
            List<@Nullable Object> held = new ArrayList<>();
            for (int at = 0; at < stored.size(); at += 2) {
                names.add(shownName.apply((String) requireNonNull(stored.get(at))));
                held.add(stored.get(at + 1));
            }
            String what = expiry == NEVER ? "values" : "values, kept until " + Instant.ofEpochMilli(expiry);
            search.found(key, what, names, held, changedAt);
        });
        timers.entries().stream()
                .filter(timer -> search.isFor((List<?>) timer.key().get(0)))
                .sorted(Comparator.comparing(timer -> (Long) timer.key().get(1)))
                .forEach(timer -> search.found(
                        (List<?>) timer.key().get(0),
                        "timer",
                        List.of("due"),
                        List.of(Instant.ofEpochMilli((Long) timer.key().get(1))),
                        timer.changedAt()));
    }

    public long keyCount() {
        return values.size();
    }

    public int timerCount() {
        return timers.size();
    }

    /**
     * {@link KeyedStep.Context}'s methods cannot throw a {@link BadValueException}, so the first is kept and thrown after
     * the call.
     */
    private final class Call implements KeyedStep.Context {
        private final List<@Nullable Object> held = new ArrayList<>();
        private final StepResults results = new StepResults();
        private List<?> key = List.of();
        private long now;
        private long earliestTimer;
        private long expiry;
        private boolean changed;
        private @Nullable Map<Long, Boolean> timerChanges;
        private @Nullable BadValueException fault;

        void begin(List<?> next, long keyHash, long millis, long earliest) {
            held.clear();
            results.clear();
            key = next;
            now = millis;
            earliestTimer = earliest;
            expiry = values.seek(next, keyHash, millis, held);
            changed = false;
            timerChanges = null;
            fault = null;
        }

        @Override
        public List<?> key() {
            return Collections.unmodifiableList(key);
        }

        @Override
        public <T> @Nullable T get(String name, Class<T> type) {
            int at = placeOf(name);
            return at < 0 ? null : type.cast(copy(name, held.get(at + 1)));
        }

        @Override
        public void put(String name, @Nullable Object value) {
            changed = true;
            int at = placeOf(name);
            if (at >= 0 && value != null) {
                held.set(at + 1, copy(name, value));
            } else if (at >= 0) {
                held.subList(at, at + 2).clear();
            } else if (value != null) {
                held.add(name);
                held.add(copy(name, value));
            }
        }

        private int placeOf(String name) {
            for (int at = 0; at < held.size(); at += 2) {
                if (name.equals(held.get(at))) {
                    return at;
                }
            }
            return -1;
        }

        @Override
        public void clear() {
            changed = true;
            held.clear();
            expiry = NEVER;
        }

        @Override
        public void clearAfter(Duration time) {
            changed = true;
            expiry = Math.addExact(now, time.toMillis());
        }

        @Override
        public void setTimer(Instant time) {
            changeTimer(time, true);
        }

        @Override
        public void deleteTimer(Instant time) {
            changeTimer(time, false);
        }

        private void changeTimer(Instant time, boolean set) {
            if (!hasTimers) {
                refuse("a timer needs event time. Choose the card's time field");
            } else if (!Windowing.isInRange(time)) {
                refuse("the timer " + time + " is outside the years 0 to 9999");
            } else {
                timerChanges = timerChanges == null ? new HashMap<>() : timerChanges;
                timerChanges.put(Math.max(time.toEpochMilli(), earliestTimer), set);
            }
        }

        @Override
        public void emit(String stream, List<@Nullable Object> emitted) {
            List<String> fields = stream.equals(Step.DEFAULT_STREAM) ? defaultFields : streams.get(stream);
            if (fields == null || fields.size() != emitted.size()) {
                refuse("it emitted %d values on the stream %s, which has %s"
                        .formatted(
                                emitted.size(), stream, fields == null ? "not been declared" : "the fields " + fields));
            }
            results.emit(stream, emitted);
        }

        private @Nullable Object copy(String name, @Nullable Object value) {
            try {
                return Codec.copy(name, value);
            } catch (BadValueException e) {
                refuse(String.valueOf(e.getMessage()));
                return null;
            }
        }

        private void refuse(String reason) {
            fault = fault == null ? new BadValueException(reason) : fault;
        }
    }
}
