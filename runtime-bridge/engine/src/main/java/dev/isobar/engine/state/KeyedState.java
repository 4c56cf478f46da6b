package dev.isobar.engine.state;

import dev.isobar.api.BadValueException;
import dev.isobar.api.KeyedStep;
import dev.isobar.api.NamedState;
import dev.isobar.api.Step;
import dev.isobar.api.window.Windowing;
import dev.isobar.components.probe.StateSearch;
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
    private static final long NEVER = Long.MAX_VALUE;

    /** One row that a step has emitted. */
    public record Output(String stream, List<@Nullable Object> values) {}

    /** A call of the step's {@code apply} or {@code onTimer}. */
    public interface Body {
        void run(KeyedStep.Context context) throws Exception;
    }

    /** Takes a call's output before its changes are applied. Throwing discards the changes. */
    public interface Receiver {
        void take(List<Output> outputs) throws BadValueException;
    }

    private final Map<String, List<String>> streams;
    private final boolean hasTimers;
    private final UnaryOperator<String> shownName;

    /** For each key: when it expires, and then each value's name and the value. */
    private final StateTable values;

    private final StateTable timers;
    private final Deadlines expiries = new Deadlines();
    private final Deadlines dueTimers = new Deadlines();

    public KeyedState(KeyedStep step, State state) {
        this.streams = new HashMap<>(step.namedStreams());
        this.streams.put(Step.DEFAULT_STREAM, step.fields());
        this.hasTimers = step.eventTime().isPresent();
        this.shownName = step instanceof NamedState named ? named::shownName : UnaryOperator.identity();
        this.values = state.table("values");
        this.timers = state.table("timers");
        values.entries()
                .forEach(entry -> index(entry.key(), NEVER, (Long) entry.value().get(0)));
        timers.entries()
                .forEach(timer -> dueTimers.add(
                        (Long) timer.key().get(1), (List<?>) timer.key().get(0)));
    }

    /**
     * Runs one call for a key.
     *
     * @param earliestTimer a timer that is set for an earlier time is moved to this one
     */
    public void call(List<?> key, long now, long earliestTimer, Body body, Receiver receiver) throws Exception {
        expire(now);
        StateTable.Entry entry = values.entry(key);
        Call call = new Call(key, entry == null ? List.of(NEVER) : entry.value(), now, earliestTimer);
        body.run(call);
        if (call.fault != null) {
            throw call.fault;
        }
        receiver.take(call.outputs);
        if (call.changed != null) {
            store(key, entry, call.changed);
        }
        call.timerChanges.forEach((time, set) -> {
            if (set) {
                timers.put(KeyGroups.ofKey(key), List.of(key, time), List.of());
                dueTimers.add(time, key);
            } else {
                removeTimer(new Deadlines.Due(time, key));
            }
        });
    }

    /** A hash of a result that is the same when the result is computed again after a rollback. */
    public static long fingerprint(KeyedStep step, List<?> key, Output output) {
        return Hashes.of(List.of(key, output.stream(), step.identity(output.values())));
    }

    private void store(List<?> key, StateTable.@Nullable Entry entry, List<?> next) {
        boolean empty = next.size() == 1;
        index(key, entry == null ? NEVER : (Long) entry.value().get(0), empty ? NEVER : (Long) next.get(0));
        if (empty) {
            values.remove(key);
        } else if (entry == null) {
            values.put(KeyGroups.ofKey(key), key, next);
        } else {
            entry.set(next);
        }
    }

    private void index(List<?> key, long before, long expiry) {
        if (before != expiry && before != NEVER) {
            expiries.remove(before, key);
        }
        if (before != expiry && expiry != NEVER) {
            expiries.add(expiry, key);
        }
    }

    /** Forgets the keys whose time is up. */
    public void expire(long now) {
        for (Deadlines.Due due; (due = expiries.before(now + 1)) != null; ) {
            expiries.remove(due.time(), due.key());
            values.remove(due.key());
        }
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
        for (StateTable.Entry entry : values.entries()) {
            if (search.isFor(entry.key())) {
                List<?> stored = entry.value();
                List<String> names = new ArrayList<>();
                List<@Nullable Object> held = new ArrayList<>();
                for (int at = 1; at < stored.size(); at += 2) {
                    names.add(shownName.apply((String) stored.get(at)));
                    held.add(stored.get(at + 1));
                }
                long expiry = (Long) stored.get(0);
                String what = expiry == NEVER ? "values" : "values, kept until " + Instant.ofEpochMilli(expiry);
                search.found(entry.key(), what, names, held, entry.changedAt());
            }
        }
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

    public int keyCount() {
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
        private final List<?> key;
        private final List<?> before;
        private final long now;
        private final long earliestTimer;
        private final List<Output> outputs = new ArrayList<>(1);
        private Map<Long, Boolean> timerChanges = Map.of();
        private @Nullable List<@Nullable Object> changed;
        private @Nullable BadValueException fault;

        Call(List<?> key, List<?> before, long now, long earliestTimer) {
            this.key = key;
            this.before = before;
            this.now = now;
            this.earliestTimer = earliestTimer;
        }

        @Override
        public List<?> key() {
            return Collections.unmodifiableList(key);
        }

        @Override
        public <T> @Nullable T get(String name, Class<T> type) {
            List<?> present = changed == null ? before : changed;
            int at = placeOf(name, present);
            return at < 0 ? null : type.cast(copy(name, present.get(at + 1)));
        }

        @Override
        public void put(String name, @Nullable Object value) {
            List<@Nullable Object> next = changing();
            int at = placeOf(name, next);
            if (at >= 0 && value != null) {
                next.set(at + 1, copy(name, value));
            } else if (at >= 0) {
                next.subList(at, at + 2).clear();
            } else if (value != null) {
                next.add(name);
                next.add(copy(name, value));
            }
        }

        private static int placeOf(String name, List<?> entry) {
            for (int at = 1; at < entry.size(); at += 2) {
                if (name.equals(entry.get(at))) {
                    return at;
                }
            }
            return -1;
        }

        @Override
        public void clear() {
            changed = new ArrayList<>(List.of(NEVER));
        }

        @Override
        public void clearAfter(Duration time) {
            changing().set(0, Math.addExact(now, time.toMillis()));
        }

        private List<@Nullable Object> changing() {
            if (changed == null) {
                changed = new ArrayList<>(before);
            }
            return changed;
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
                timerChanges = timerChanges.isEmpty() ? new HashMap<>() : timerChanges;
                timerChanges.put(Math.max(time.toEpochMilli(), earliestTimer), set);
            }
        }

        @Override
        public void emit(String stream, List<@Nullable Object> emitted) {
            List<String> fields = streams.get(stream);
            if (fields == null || fields.size() != emitted.size()) {
                refuse("it emitted %d values on the stream %s, which has %s"
                        .formatted(
                                emitted.size(), stream, fields == null ? "not been declared" : "the fields " + fields));
            }
            outputs.add(new Output(stream, new ArrayList<>(emitted)));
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
