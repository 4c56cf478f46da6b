package dev.isobar.engine.own;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells a poison record, on which a raw bolt will always fail, from a record that fails because of an outage. Not
 * thread-safe.
 *
 * <ul>
 *   <li>A failure caused by an outage never counts.
 *   <li>A failure caused by the record counts, and the fourth try is the last.
 *   <li>An unclear failure counts only if the bolt has succeeded with another record since this record last failed.
 *   <li>When the input is quiet, there are no other records to compare with. A record is then rejected after many tries, if
 *       it is isolated (it once failed just before a success) and only isolated records have failed since the last success.
 * </ul>
 */
final class PoisonDetector {
    static final int TRIES = 4;

    /** Higher, so that a service with occasional failures does not get a good record rejected. */
    static final int TRIES_IF_UNCLEAR = 6;

    /** About ten seconds of replays. */
    static final int TRIES_WHEN_QUIET = 12;

    static final int MOST_RECORDS = 20_000;
    static final String NO_REASON = "The bolt kept failing it, and reported no error";

    private static final int MOST_REASON_CHARS = 500;

    /** More records than this that fail with no success between them look like an outage. */
    private static final int MAX_ISOLATED_STREAK = 3;

    /** A record that has not failed here for this long has probably succeeded in another task. */
    private static final long STALE_NANOS = Duration.ofMinutes(10).toNanos();

    /** What to do with a tuple that the bolt has failed. */
    enum Verdict {
        REPLAY,
        REJECT,

        /** The record is already a dead letter, and was replayed because it failed on another branch. */
        DROP
    }

    /**
     * The cause of one or more failures. A bolt may report the error after failing the tuple, or fail a whole batch for one
     * error, so a failure is counted only when the record fails again.
     */
    static final class Cause {
        private Fault fault = Fault.UNCLEAR;
        private volatile @Nullable String reason;
        private int tuples;

        Cause set(Throwable reported, Secrets secrets) {
            fault = Fault.of(reported);
            reason = secrets.conceal(Fault.reason(reported));
            reason = reason.substring(0, Math.min(reason.length(), MOST_REASON_CHARS));
            return this;
        }

        String text() {
            return Objects.requireNonNullElse(reason, NO_REASON);
        }

        boolean isNamed() {
            return reason != null;
        }
    }

    private static final class History {
        private @Nullable Cause last;
        private @Nullable String earlierReason;
        private boolean lastFollowedAnOutage;
        private long successesAtLast;
        private long nanosAtLast;
        private int tries;
        private int ownFaults;
        private int betweenSuccesses;
        private boolean isolated;
        private boolean rejected;
    }

    private final LongSupplier nanos;
    private final Map<Object, History> records = new LinkedHashMap<>(16, 0.75f, true);
    private final List<History> failureStreak = new ArrayList<>();
    private long successes;
    private boolean inOutage;
    private boolean onlyIsolatedHaveFailed = true;
    private @Nullable Cause latest;

    PoisonDetector(LongSupplier nanos) {
        this.nanos = nanos;
    }

    void succeeded(Object record) {
        successes++;
        if (!records.isEmpty()) {
            records.remove(record);
        }
        if (failureStreak.size() <= MAX_ISOLATED_STREAK) {
            failureStreak.forEach(history -> history.isolated = true);
        }
        failureStreak.clear();
        inOutage = false;
        onlyIsolatedHaveFailed = true;
        latest = null;
    }

    Verdict failed(Object record, Cause cause) {
        cause.tuples++;
        // After an outage a bolt may fail in any way, as with a connection that is now null.
        inOutage |= cause.fault == Fault.OUTAGE || (latest != null && latest.fault == Fault.OUTAGE);
        latest = cause;
        History history = historyOf(record);
        if (history == null) {
            onlyIsolatedHaveFailed = false;
            return Verdict.REPLAY;
        }
        if (history.rejected) {
            return Verdict.DROP;
        }
        if (failureStreak.size() <= MAX_ISOLATED_STREAK && !failureStreak.contains(history)) {
            failureStreak.add(history);
        }
        onlyIsolatedHaveFailed &= history.isolated;
        countLastFailure(history);
        history.last = cause;
        history.lastFollowedAnOutage = inOutage;
        history.successesAtLast = successes;
        history.nanosAtLast = nanos.getAsLong();
        return cause.fault != Fault.OUTAGE && isPoison(history) ? Verdict.REJECT : Verdict.REPLAY;
    }

    /** The reason for a record whose verdict is REJECT. Null if the bolt never reported an error. */
    @Nullable
    String lastReason(Object record) {
        History history = requireNonNull(records.get(record));
        String now = requireNonNull(history.last).reason;
        return now == null ? history.earlierReason : now;
    }

    /** Call once the record's dead letter is written. */
    void rejected(Object record) {
        History history = requireNonNull(records.get(record));
        history.rejected = true;
        history.last = null;
        history.earlierReason = null;
    }

    private void countLastFailure(History history) {
        Cause last = history.last;
        if (last == null) {
            return;
        }
        if (last.fault == Fault.OUTAGE) {
            history.tries = 0;
            history.ownFaults = 0;
            history.betweenSuccesses = 0;
            return;
        }
        history.earlierReason = last.reason;
        history.tries++;
        if (last.fault == Fault.RECORD && last.tuples == 1 && !history.lastFollowedAnOutage) {
            history.ownFaults++;
        }
        if (successes > history.successesAtLast) {
            history.betweenSuccesses++;
        }
    }

    /** The counts are of the tries before this one. */
    private boolean isPoison(History history) {
        return history.betweenSuccesses + 1 >= TRIES_IF_UNCLEAR
                || (!inOutage && history.ownFaults + 1 >= TRIES)
                || (!inOutage && onlyIsolatedHaveFailed && history.tries + 1 >= TRIES_WHEN_QUIET);
    }

    /**
     * Null for a new record while the map is full. If new records evicted old ones, none might stay long enough to get a
     * verdict.
     */
    private @Nullable History historyOf(Object record) {
        History history = records.get(record);
        if (history != null) {
            return history;
        }
        Iterator<History> eldestFirst = records.values().iterator();
        while (eldestFirst.hasNext()) {
            History eldest = eldestFirst.next();
            if (nanos.getAsLong() - eldest.nanosAtLast < STALE_NANOS
                    && !(eldest.rejected && records.size() >= MOST_RECORDS)) {
                break;
            }
            eldestFirst.remove();
        }
        return records.size() < MOST_RECORDS ? records.computeIfAbsent(record, unused -> new History()) : null;
    }
}
