package dev.isobar.engine.own;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.Secrets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Tells a record on which a raw bolt will always fail from one that an outage holds up. For one thread at a time.
 *
 * <ul>
 *   <li>A failure whose cause is an outage never counts.
 *   <li>One whose cause is the record's counts, and the fourth try is the last.
 *   <li>Any other counts only if the bolt has succeeded with another record since this one last failed.
 *   <li>Once the input has gone quiet there are no others to go by. A record is then given up, after many tries, if it
 *       once failed just before a success, and no record without such a history has failed since the last success.
 * </ul>
 */
final class PoisonDetector {
    static final int TRIES = 4;

    /** More, so that a service which fails now and then does not get a good record rejected. */
    static final int TRIES_IF_UNCLEAR = 6;

    /** About ten seconds of replays. */
    static final int TRIES_WHEN_QUIET = 12;

    static final int MOST_RECORDS = 20_000;

    private static final int MOST_REASON_CHARS = 500;

    /** More records than this that fail with no success between them look like an outage. */
    private static final int LONGEST_ISOLATED_RUN = 3;

    /** By then a record has succeeded in another task. */
    private static final long STALE_NANOS = Duration.ofMinutes(10).toNanos();

    /** What to do with a tuple that the bolt has failed. */
    enum Verdict {
        REPLAY,
        REJECT,

        /** It is a dead letter already, and has come again since it failed on another branch. */
        DROP
    }

    /**
     * The cause of one or more failures. A bolt may name it after it has failed the tuple, or go on to fail a whole
     * batch for it, so a failure is weighed only when the record fails again.
     */
    static final class Cause {
        private Fault fault = Fault.UNCLEAR;
        private @Nullable String reason;
        private int tuples;

        Cause set(Throwable reported, Secrets secrets) {
            fault = Fault.of(reported);
            reason = secrets.conceal(Fault.reason(reported));
            reason = reason.substring(0, Math.min(reason.length(), MOST_REASON_CHARS));
            return this;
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
    private final List<History> run = new ArrayList<>();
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
        if (run.size() <= LONGEST_ISOLATED_RUN) {
            run.forEach(history -> history.isolated = true);
        }
        run.clear();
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
        if (run.size() <= LONGEST_ISOLATED_RUN && !run.contains(history)) {
            run.add(history);
        }
        onlyIsolatedHaveFailed &= history.isolated;
        weighLast(history);
        history.last = cause;
        history.lastFollowedAnOutage = inOutage;
        history.successesAtLast = successes;
        history.nanosAtLast = nanos.getAsLong();
        return cause.fault != Fault.OUTAGE && isHopeless(history) ? Verdict.REJECT : Verdict.REPLAY;
    }

    /** For a record whose verdict is to reject it. Null if the bolt has never named a cause. */
    @Nullable
    String lastReason(Object record) {
        History history = requireNonNull(records.get(record));
        String now = requireNonNull(history.last).reason;
        return now == null ? history.earlierReason : now;
    }

    /** Its dead letter has been kept. */
    void rejected(Object record) {
        History history = requireNonNull(records.get(record));
        history.rejected = true;
        history.last = null;
        history.earlierReason = null;
    }

    private void weighLast(History history) {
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
    private boolean isHopeless(History history) {
        return history.betweenSuccesses + 1 >= TRIES_IF_UNCLEAR
                || (!inOutage && history.ownFaults + 1 >= TRIES)
                || (!inOutage && onlyIsolatedHaveFailed && history.tries + 1 >= TRIES_WHEN_QUIET);
    }

    /** When it is full, newcomers wait. Were they to push others out, no record might stay long enough to be judged. */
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
