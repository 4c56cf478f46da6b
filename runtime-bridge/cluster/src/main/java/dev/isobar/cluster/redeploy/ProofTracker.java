package dev.isobar.cluster.redeploy;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.health.Verdict.State;
import dev.isobar.cluster.redeploy.Proof.Fault;
import dev.isobar.cluster.redeploy.Proof.Result;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * Turns a new run's successive verdicts into its {@link Proof}.
 *
 * <p>The proving time is measured by the workers' own uptime, and only between two good verdicts. So neither a stale
 * report nor a time in which the run could not be seen counts for it.
 */
final class ProofTracker {
    /** How long a run may go without a good verdict. By then the verdict has given up on a worker that never starts. */
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    /** A worker can report before its components are prepared, and before its sources have connected. */
    private static final Duration SETTLED = Duration.ofSeconds(10);

    /** Restoring state and joining a consumer group can hold the first record up for this long. */
    private static final Duration FIRST_INPUT = Duration.ofMinutes(1);

    private static final int REJECTIONS_TO_FAIL_AT_ONCE = 100;

    /** Fewer rejected or failed records than this can be chance. */
    private static final int LEAST_LOST = 10;

    /** Too little for the verdict to raise an alarm, and too much to pass. */
    private static final double MOST_FAILED_SHARE = 0.05;

    /** Causes that lie outside the build if the previous build had them too. */
    private static final Set<Cause> OUTSIDE =
            Set.of(Cause.NO_SLOT, Cause.SINK_STALLED, Cause.WATERMARK_HELD, Cause.SPLIT_STUCK);

    private static final Set<Cause> CRASHES = Set.of(Cause.CRASH_LOOP, Cause.WORKER_DOWN);

    private final String name;
    private final Duration provingTime;
    private final Optional<BuildEvidence> previousBuild;
    private Optional<Duration> lastGoodUptime = Optional.empty();
    private Duration lastElapsed = Duration.ZERO;
    private Duration waited = Duration.ZERO;
    private Duration proved = Duration.ZERO;
    private long records;

    /** Whether {@link #records} is a count of tuples, among them bundles. */
    private boolean bundled;

    private Optional<BuildEvidence> lastCounted = Optional.empty();
    private long ackedAtFirst;
    private long failedAtFirst;

    /** {@code previousBuild} is the last evidence of the run that this one has replaced. */
    ProofTracker(String name, Duration provingTime, Optional<BuildEvidence> previousBuild) {
        this.name = name;
        this.provingTime = provingTime;
        this.previousBuild = previousBuild;
    }

    /** Whether the run has completed a record, so that the proving time has begun. */
    boolean hasBegun() {
        return records > 0;
    }

    /** Takes the next evidence, {@code elapsed} after the submit. Empty while there is more to wait for. */
    Optional<Proof> update(BuildEvidence now, Duration elapsed) {
        Duration step = elapsed.minus(lastElapsed);
        lastElapsed = elapsed;
        Verdict verdict = now.verdict();
        if (verdict.state() == State.PAUSED) {
            return unproven("somebody has stopped it. " + now.verdict().reason());
        }
        if (verdict.state() == State.FAILING) {
            return isInherited(verdict)
                    ? unproven("it has the fault that the previous build had. "
                            + now.verdict().reason())
                    : Optional.of(failed(Fault.of(verdict), now.verdict().reason()));
        }
        if (now.restarts() > 0) {
            return Optional.of(failed(
                    Fault.crash(Optional.empty()),
                    "A worker has died and restarted." + now.lastError().orElse("")));
        }
        if (now.deadEnd()
                .filter(end -> end.taken().isPresent() && end.rejected() >= REJECTIONS_TO_FAIL_AT_ONCE)
                .isPresent()) {
            return rejecting(now);
        }
        boolean good = (verdict.state().isFine() || verdict.state() == State.DEGRADED)
                && now.uptime().isPresent();
        if (good) {
            count(now);
            Optional<Proof> proof = conclusion(now);
            if (proof.isPresent()) {
                return proof;
            }
        } else {
            lastGoodUptime = Optional.empty();
        }
        if (!good || (records == 0 && now.emitted() > 0)) {
            waited = waited.plus(step);
        }
        return waited.compareTo(PATIENCE) < 0
                ? Optional.empty()
                : unproven("Isobar could not see it work in %d s. %s".formatted(elapsed.toSeconds(), verdict.reason()));
    }

    Proof failed(Fault fault, String why) {
        return proof(Result.FAILED, Optional.of(fault), "\"%s\" failed. %s".formatted(name, why));
    }

    private void count(BuildEvidence now) {
        Duration uptime = now.uptime().orElseThrow();
        if (records > 0 && lastGoodUptime.isPresent() && uptime.compareTo(lastGoodUptime.get()) > 0) {
            proved = proved.plus(uptime.minus(lastGoodUptime.get()));
        }
        if (records == 0) {
            // Tuples can time out while a worker restores its state, through no fault of the build.
            ackedAtFirst = now.acked();
            failedAtFirst = now.failed();
        } else if (lastCounted
                .filter(last -> last.fromProbe() != now.fromProbe() && (last.bundled() || now.bundled()))
                .isPresent()) {
            // The step from the probe's records to Storm's tuples, or back, is neither acks nor failures.
            ackedAtFirst += now.acked() - lastCounted.get().acked();
            failedAtFirst += now.failed() - lastCounted.get().failed();
        }
        lastCounted = Optional.of(now);
        // The probe's uptime is ahead of Storm's, so the clock must not go back when the numbers change their source.
        lastGoodUptime = Optional.of(Collections.max(List.of(uptime, lastGoodUptime.orElse(uptime))));
        // A spout that gives its tuples no ids gets no acks, so only the verdict can tell that they get through.
        boolean gettingThrough = now.verdict().cause() != Cause.NO_INPUT;
        long completed = now.acked() > 0 ? now.acked() : gettingThrough ? now.emitted() : 0;
        if (completed > records) {
            records = completed;
            bundled = now.bundled();
        }
    }

    private Optional<Proof> conclusion(BuildEvidence now) {
        Duration uptime = now.uptime().orElseThrow();
        boolean settled = uptime.compareTo(SETTLED) >= 0;
        boolean finished = now.verdict().cause() == Cause.FINISHED;
        if (provingTime.isZero()) {
            return Optional.of(proof(Result.STARTED, Optional.empty(), "Its workers have stayed up."))
                    .filter(any -> settled || finished);
        }
        if (records == 0) {
            boolean idle =
                    now.emitted() == 0 && uptime.compareTo(Collections.max(List.of(provingTime, FIRST_INPUT))) >= 0;
            return finished || idle
                    ? unproven("it has had no input in %d s.".formatted(uptime.toSeconds()))
                    : Optional.empty();
        }
        if (!finished && proved.compareTo(provingTime) < 0) {
            return Optional.empty();
        }
        if (now.deadEnd().isPresent()) {
            return rejecting(now);
        }
        long failed = now.failed() - failedAtFirst;
        long completed = failed + now.acked() - ackedAtFirst;
        double usualShare = previousBuild.map(BuildEvidence::failedShare).orElse(0.0);
        if (failed >= LEAST_LOST && failed > completed * Math.max(MOST_FAILED_SHARE, 2 * usualShare)) {
            return Optional.of(failed(
                    Fault.FAILING,
                    String.format(
                            Locale.ROOT,
                            "It failed %,d of %,d tuples.%s",
                            failed,
                            completed,
                            now.lastError().orElse(""))));
        }
        String sentence = String.format(
                Locale.ROOT,
                "Proven: it processed %,d %s, and %s.",
                records,
                bundled ? "tuples, among them bundles of records" : records == 1 ? "record" : "records",
                finished ? "reached the end of its input" : "ran well for " + proved.toSeconds() + " s");
        return Optional.of(proof(
                Result.PROVEN,
                Optional.empty(),
                now.verdict().state() == State.DEGRADED
                        ? sentence + " " + now.verdict().reason()
                        : sentence));
    }

    private Optional<Proof> rejecting(BuildEvidence now) {
        BuildEvidence.Rejections end = now.deadEnd().orElseThrow();
        if (end.taken().isEmpty()) {
            return unproven(String.format(
                    Locale.ROOT,
                    "\"%s\" rejected %,d records, and only the probe can tell of how many, since they came in bundles.%s",
                    end.component(),
                    end.rejected(),
                    now.lastError().orElse("")));
        }
        String why = String.format(
                Locale.ROOT,
                "\"%s\" rejected %,d of its %,d records.%s",
                end.component(),
                end.rejected(),
                end.taken().getAsLong(),
                now.lastError().orElse(""));
        if (previousBuild
                .flatMap(BuildEvidence::deadEnd)
                .filter(was -> was.component().equals(end.component()))
                .isPresent()) {
            return unproven("it has the fault that the previous build had. " + why);
        }
        return end.rejected() < LEAST_LOST ? unproven(why) : Optional.of(failed(Fault.rejecting(end.component()), why));
    }

    /** Whether going back would not help: the previous build failed in the same way, and not by crashing. */
    private boolean isInherited(Verdict verdict) {
        return !CRASHES.contains(verdict.cause())
                && previousBuild
                        .filter(was -> was.verdict().cause() == verdict.cause()
                                && was.verdict().component().equals(verdict.component())
                                && (OUTSIDE.contains(verdict.cause()) || !was.acking()))
                        .isPresent();
    }

    private Optional<Proof> unproven(String why) {
        return Optional.of(proof(Result.UNPROVEN, Optional.empty(), "\"%s\" is unproven: %s".formatted(name, why)));
    }

    private Proof proof(Result result, Optional<Fault> fault, String sentence) {
        return new Proof(result, sentence, fault, records, bundled, proved);
    }
}
