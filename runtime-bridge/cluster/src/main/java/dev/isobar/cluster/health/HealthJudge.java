package dev.isobar.cluster.health;

import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.health.Verdict.State;
import dev.isobar.cluster.reading.Rates;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives the verdict on one run of a topology, from one look after another, however far apart they are. It keeps a few
 * numbers for each spout. For one thread at a time.
 */
public final class HealthJudge {
    /**
     * How long trouble must be gone before the verdict says so. It is longer than any symptom takes to show, since a
     * retry or a restart starts the symptom's clock again.
     */
    private static final Duration RECOVERY = Duration.ofSeconds(20);

    private final WorkerJudge workers = new WorkerJudge();
    private FlowJudge flow = new FlowJudge();
    private @Nullable Verdict trouble;
    private @Nullable Instant troubleGoneAt;
    private Instant pausedAt = Instant.MIN;
    private boolean probeWasHeard;
    private @Nullable Verdict lastAllClear;

    public Verdict judge(HealthEvidence evidence) {
        Verdict now = present(evidence);
        Verdict verdict = hold(now, evidence.now());
        if (verdict.cause() == Cause.NO_EVIDENCE_YET && lastAllClear != null && isSettledSoon(evidence)) {
            return Verdict.of(lastAllClear.cause(), lastAllClear.cause().summary() + ".");
        }
        lastAllClear = verdict.state().isFine() ? verdict : null;
        return verdict;
    }

    /** Where reports are frequent, a doubt is settled within seconds, and most come to nothing. */
    private static boolean isSettledSoon(HealthEvidence evidence) {
        return evidence.reading().config().reportInterval().compareTo(BoltJudge.STALL) < 0
                && !evidence.rates().containsValue(Rates.UNKNOWN);
    }

    private Verdict present(HealthEvidence evidence) {
        Optional<Verdict> ofWorkers = workers.judge(evidence);
        return switch (evidence.reading().summary().status()) {
            case KILLED -> pause(Cause.KILLED, "Its workers are about to stop.", evidence);
            case REBALANCING -> pause(Cause.REBALANCING, "Its spouts are stopped for a rebalance.", evidence);
            case INACTIVE -> {
                Verdict paused = pause(Cause.DEACTIVATED, "Its spouts are stopped.", evidence);
                yield ofWorkers.filter(verdict -> verdict.state().isTrouble()).orElse(paused);
            }
            case ACTIVE, UNKNOWN -> ofActive(evidence, ofWorkers);
        };
    }

    private Verdict pause(Cause cause, String reason, HealthEvidence evidence) {
        flow = new FlowJudge();
        pausedAt = evidence.now();
        return Verdict.of(cause, reason);
    }

    private Verdict ofActive(HealthEvidence evidence, Optional<Verdict> ofWorkers) {
        // Storm fails a lost tuple after one to two timeouts. Until then it can hold up a spout or a watermark.
        Duration timeouts = evidence.reading().config().messageTimeout().multipliedBy(2);
        boolean afterRestart = evidence.restartedWithin(timeouts.plus(RECOVERY));
        boolean afterRebalance = evidence.rebalancedWithin(timeouts.plus(HealthEvidence.REBALANCE_SPAN));
        Verdict ofFlow = flow.judge(evidence, afterRestart || afterRebalance);
        probeWasHeard |= evidence.vitals().isPresent();
        if (ofWorkers.isPresent()) {
            return ofWorkers.get().state().isTrouble() || !probeWasHeard
                    ? ofWorkers.get()
                    : unheard(evidence).filter(any -> !afterRebalance).orElse(ofWorkers.get());
        }
        if (ofFlow.cause().isStandstill()
                || ofFlow.cause() == Cause.LAG_GROWING
                || ofFlow.cause() == Cause.NO_EVIDENCE_YET) {
            if (afterRestart && trouble != null && trouble.cause().isOfWorkers()) {
                return Verdict.of(Cause.WORKER_DOWN, "A worker died and was restarted. " + ofFlow.reason());
            }
            if (afterRebalance) {
                return Verdict.of(Cause.REBALANCING, "It is settling after a rebalance. " + ofFlow.reason());
            }
            if (evidence.now().isBefore(pausedAt.plus(RECOVERY))) {
                return Verdict.of(Cause.STARTING, "Its spouts have just been started again.");
            }
        }
        if (ofFlow.state().isFine()
                && !probeWasHeard
                && !evidence.workers().stream().allMatch(WorkerEvidence::seenAlive)) {
            return unheard(evidence)
                    .orElse(Verdict.of(Cause.NO_EVIDENCE_YET, "Not every worker has reported since the watch began."));
        }
        if (ofFlow.state().isTrouble() || evidence.probeFault().isEmpty()) {
            return ofFlow;
        }
        // Where the log viewers were never within reach, Storm's reports are all that there will ever be.
        return probeWasHeard || !ofFlow.state().isFine()
                ? unheard(evidence).orElseThrow()
                : Verdict.of(
                        ofFlow.cause(), ofFlow.reason() + " That is by Storm's reports: Isobar cannot hear the probe.");
    }

    private static Optional<Verdict> unheard(HealthEvidence evidence) {
        return evidence.probeFault()
                .map(fault -> Verdict.of(Cause.PROBE_UNHEARD, "Isobar cannot hear the probe. " + fault));
    }

    /** Keeps trouble, and its first cause, through retries and restarts. The workers' trouble has its own hold. */
    private Verdict hold(Verdict now, Instant at) {
        Verdict held = trouble;
        if (held == null
                || now.state() == State.PAUSED
                || now.cause().compareTo(held.cause()) <= 0
                || (held.cause().isOfWorkers() && now.cause() != Cause.NO_EVIDENCE_YET)) {
            return keep(now);
        }
        if (now.cause() == Cause.PROBE_UNHEARD) {
            troubleGoneAt = null;
            return now;
        }
        Instant goneAt = troubleGoneAt == null ? at : troubleGoneAt;
        troubleGoneAt = goneAt;
        if (!at.isBefore(goneAt.plus(RECOVERY))) {
            return keep(now);
        }
        return new Verdict(
                held.cause(),
                held.component(),
                now.state().isTrouble() ? now.reason() : "It may be recovering. Just before: " + held.reason());
    }

    private Verdict keep(Verdict verdict) {
        trouble = verdict.state().isTrouble() ? verdict : null;
        troubleGoneAt = null;
        return verdict;
    }
}
