package dev.isobar.workflows.sandbox;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.TopologyReading;
import java.time.Duration;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Decides, from one reading after another, when a run is over. */
public final class RunCompletion {
    private static final Duration LONGEST_START = Duration.ofMinutes(3);
    private static final Duration LONGEST_STALL = Duration.ofSeconds(20);

    public enum Outcome {
        DONE,
        TIME_UP,
        STOPPED,
        CRASH_LOOP,
        /** A component has reported an error, and nothing has been acked since. */
        STALLED,
        NEVER_STARTED;

        /** Whether the run has not failed, though it may have more to read. */
        boolean isStop() {
            return this == DONE || this == TIME_UP || this == STOPPED;
        }
    }

    private final SandboxRun run;
    private final boolean untilDone;
    private final Optional<Duration> time;
    private @Nullable Instant started;
    private @Nullable TopologyReading firstDone;
    private Instant lastProgress = Instant.EPOCH;
    private long acked = -1;

    public RunCompletion(SandboxRun run, boolean untilDone, Optional<Duration> time) {
        this.run = run;
        this.untilDone = untilDone;
        this.time = time;
    }

    /** Empty while the run should go on. */
    Optional<Outcome> outcome(LiveTopology live) {
        // A worker that waits for a debugger, or at a breakpoint, is not stuck.
        return judge(live)
                .filter(found ->
                        run.debugPort().isEmpty() || (found != Outcome.STALLED && found != Outcome.NEVER_STARTED));
    }

    private Optional<Outcome> judge(LiveTopology live) {
        TopologyReading reading = live.reading();
        Instant now = reading.takenAt();
        if (live.verdict().cause() == Verdict.Cause.CRASH_LOOP) {
            return Optional.of(Outcome.CRASH_LOOP);
        }
        if (started == null && !live.workersAreUp()) {
            return Optional.of(Outcome.NEVER_STARTED)
                    .filter(unused -> reading.summary().uptime().compareTo(LONGEST_START) > 0);
        }
        Instant since = Objects.requireNonNullElse(started, now);
        started = since;
        if (!untilDone) {
            return time.filter(limit -> !now.isBefore(since.plus(limit))).map(limit -> Outcome.TIME_UP);
        }
        if (!run.isDone(reading)) {
            firstDone = null;
            return Optional.of(Outcome.STALLED).filter(unused -> isStalled(reading));
        }
        TopologyReading first = Objects.requireNonNullElse(firstDone, reading);
        firstDone = first;
        return Optional.of(Outcome.DONE).filter(unused -> allReportedAgain(first, reading));
    }

    /** The bolts' counts in the report that shows the end may have been taken a moment before it. */
    private static boolean allReportedAgain(TopologyReading before, TopologyReading now) {
        return now.workers().stream()
                .noneMatch(
                        worker -> worker.uptime().isEmpty() || before.workers().contains(worker));
    }

    static long acked(TopologyReading reading) {
        return reading.components().stream()
                .mapToLong(component -> component.counts().acked().orElse(0))
                .sum();
    }

    private boolean isStalled(TopologyReading reading) {
        long total = acked(reading);
        if (total != acked) {
            acked = total;
            lastProgress = reading.takenAt();
        }
        Instant lately = lastProgress.minus(LONGEST_STALL);
        return reading.takenAt().isAfter(lastProgress.plus(LONGEST_STALL))
                && reading.components().stream()
                        .flatMap(component -> component.errors().stream())
                        .anyMatch(error ->
                                error.rejection().isEmpty() && error.time().isAfter(lately));
    }
}
