package dev.isobar.cluster.health;

import dev.isobar.cluster.failure.Causes;
import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.vitals.ExecutorVitals;
import dev.isobar.cluster.vitals.SplitLag;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges whether one spout's records are acked, and whether it keeps up. */
final class SpoutJudge {
    private static final Duration NO_ACK = Duration.ofSeconds(15);
    private static final Duration IDLE = Duration.ofSeconds(30);

    /** A spout with a wait strategy of its own gives no sign that it is open until it emits. */
    private static final Duration LONGEST_OPENING = Duration.ofMinutes(10);

    private static final Duration BETWEEN_ERRORS = Duration.ofSeconds(8);
    private static final Duration MOVING = Duration.ofSeconds(8);
    private static final int USUAL_LAG_SECONDS = 5;
    /** Less can be a transaction's markers, or a line that is not ended yet, and stay for good. */
    private static final long LEAST_RECORDS = 10;

    private static final long LEAST_BYTES = 1 << 16;

    private final SpoutProgress progress = new SpoutProgress();
    private final LagTrend lag = new LagTrend();

    void update(ComponentReading spout, HealthEvidence evidence, boolean timeoutsDue) {
        progress.update(spout, evidence, timeoutsDue);
        lag.add(
                evidence.now(),
                evidence.progress(spout).splits(),
                spout.counts().acked().orElse(0));
    }

    Stream<Verdict> symptoms(ComponentReading spout, HealthEvidence evidence) {
        if (!progress.isKnown() || spout.ended()) {
            return Stream.empty();
        }
        Blame blame = new Blame(evidence, spout);
        String name = "\"" + spout.id() + "\"";
        Optional<Verdict> failing = Optional.of(progress.failures())
                .filter(FailureEpisode::isConfirmed)
                .map(episode -> blame.verdict(
                        Cause.TUPLES_FAILING,
                        "%d%% of the tuples of %s fail or time out"
                                .formatted(Math.round(100 * episode.share()), name)));
        Optional<Verdict> unacked = progress.waitingFor()
                .filter(span -> isOverdue(span, spout, evidence.reading().config()))
                .or(() -> Optional.of(progress.quietFor())
                        .filter(quiet ->
                                !progress.failures().isNearlyConfirmed() && errsMeanwhile(blame, quiet, evidence)))
                .map(span -> blame.verdict(
                        Cause.NO_ACKS, "No record of %s has been acked for %s".formatted(name, ReasonText.span(span))));
        Optional<Verdict> blocked = stuckSplit(spout, evidence)
                .map(split -> blame.verdict(
                        Cause.SPLIT_STUCK,
                        "%s has made no headway in %s for %s, and is %s behind there"
                                .formatted(
                                        name,
                                        split.split(),
                                        ReasonText.span(split.stuckFor()),
                                        LagTrend.amount(split.lag(), split.unit()))));
        Optional<Verdict> behind = lag.growth()
                .map(growth -> new Verdict(
                        Cause.LAG_GROWING, Optional.of(spout.id()), "%s falls behind: %s.".formatted(name, growth)));
        Optional<Verdict> down = evidence.progress(spout)
                .outage()
                .map(failure -> new Verdict(
                        Cause.SOURCE_DOWN,
                        Optional.of(spout.id()),
                        "%s cannot read its input: %s.".formatted(name, Causes.firstLine(failure))));
        return Stream.of(down, failing, unacked, blocked, behind).flatMap(Optional::stream);
    }

    private Optional<SplitLag> stuckSplit(ComponentReading spout, HealthEvidence evidence) {
        return evidence.progress(spout).splits().stream()
                .filter(split -> split.lag() >= (split.unit() == SplitLag.Unit.RECORDS ? LEAST_RECORDS : LEAST_BYTES))
                .max(Comparator.comparing(SplitLag::stuckFor))
                .filter(split -> split.stuckFor().compareTo(patience(spout, BoltJudge.STALL)) >= 0
                        && !isCatchingUp(spout, evidence));
    }

    /** Whether it is busy with a backlog. The splits that wait for their turn then stand still, and hold time back. */
    boolean isCatchingUp(ComponentReading spout, HealthEvidence evidence) {
        double rate = evidence.rates(spout).acked().orElse(0);
        double usualLag = Math.max(LEAST_RECORDS, USUAL_LAG_SECONDS * rate);
        return rate > 0
                && (lag.isShrinking()
                        || evidence.progress(spout).splits().stream()
                                .filter(split -> split.stuckFor().compareTo(MOVING) < 0)
                                .anyMatch(
                                        split -> split.lag() > (split.unit() == SplitLag.Unit.RECORDS ? usualLag : 0)));
    }

    /** Only Isobar's bolts renew a tuple's timeout. Elsewhere, a tuple that has outlived it was never tracked. */
    private static boolean isOverdue(Duration waiting, ComponentReading spout, TopologyConfig config) {
        return waiting.compareTo(patience(spout, NO_ACK)) >= 0
                && (config.plan().isPresent()
                        || !config.fromProbe()
                        || waiting.compareTo(config.messageTimeout().multipliedBy(3)) < 0);
    }

    /** Storm's windowed bolts ack a whole window at once, so that the pauses are twice the mean latency. */
    private static Duration patience(ComponentReading spout, Duration least) {
        return Collections.max(List.of(least, Duration.ofMillis((long)
                (3 * spout.counts().completeLatencyMs().orElse(0)))));
    }

    /** Tells an outage from a pause in the input: a component has kept reporting errors while nothing was acked. */
    private static boolean errsMeanwhile(Blame blame, Duration quiet, HealthEvidence evidence) {
        if (!evidence.reading().config().tracksAcks() || quiet.compareTo(BoltJudge.STALL) < 0) {
            return false;
        }
        return blame.suspects().anyMatch(component -> {
            List<Duration> ages = Blame.recentErrors(component, evidence)
                    .map(error -> evidence.since(error).minus(evidence.age()))
                    .filter(age ->
                            age.compareTo(quiet) < 0 && age.plusSeconds(2).compareTo(Duration.ZERO) > 0)
                    .toList();
            return ages.size() > 1
                    && Collections.max(ages).minus(Collections.min(ages)).compareTo(BETWEEN_ERRORS) >= 0;
        });
    }

    /** What its counts say where there is no symptom: progress, no input, a start, or nothing yet. */
    Cause activity(ComponentReading spout, HealthEvidence evidence) {
        if (!progress.isKnown()) {
            return Cause.NO_EVIDENCE_YET;
        }
        if (progress.sinceEmit().isEmpty() && isStarting(spout, evidence)) {
            return Cause.STARTING;
        }
        if (isUntracked(spout, evidence)) {
            return isRecent(progress.sinceEmit()) ? Cause.PROGRESSING : Cause.NO_INPUT;
        }
        if (progress.isUnsettled()) {
            return Cause.STARTING;
        }
        if (progress.failures().hasBegun()) {
            return Cause.NO_EVIDENCE_YET;
        }
        if (isRecent(progress.sinceAck())) {
            return Cause.PROGRESSING;
        }
        boolean errs = progress.quietFor().compareTo(IDLE) < 0
                && new Blame(evidence, spout)
                        .suspects()
                        .anyMatch(one ->
                                Blame.recentErrors(one, evidence).findAny().isPresent());
        return errs || progress.waitingFor().isPresent() ? Cause.NO_EVIDENCE_YET : Cause.NO_INPUT;
    }

    /** For a spout that has not been seen to emit: whether that says nothing yet about its input. */
    private boolean isStarting(ComponentReading spout, HealthEvidence evidence) {
        if (progress.uptime().compareTo(NO_ACK) < 0) {
            return true;
        }
        boolean opening = evidence.vitals(spout).stream()
                .flatMap(vitals -> vitals.executors().stream())
                .anyMatch(ExecutorVitals::opening);
        return spout.counts().emitted().orElse(0) == 0
                && (progress.uptime().compareTo(IDLE) < 0
                        || (opening && progress.uptime().compareTo(LONGEST_OPENING) < 0));
    }

    /** A spout that gives no message ids is never acked. It shows once its tuples would have been acked or timed out. */
    boolean isUntracked(ComponentReading spout, HealthEvidence evidence) {
        TopologyConfig config = evidence.reading().config();
        if (!config.tracksAcks()) {
            return true;
        }
        if (!progress.isUnsettled()) {
            return false;
        }
        List<ComponentReading> fed = new Blame(evidence, spout)
                .suspects()
                .filter(one -> one.kind() == ComponentKind.BOLT
                        && one.counts().executed().orElse(0) > 0)
                .toList();
        boolean boltsAck = config.plan().isEmpty()
                && !fed.isEmpty()
                && fed.stream().allMatch(bolt -> bolt.counts().acked().orElse(0) > 0);
        return (boltsAck && progress.uptime().compareTo(NO_ACK) > 0)
                || progress.uptime()
                                .compareTo(
                                        config.messageTimeout().multipliedBy(2).plus(NO_ACK))
                        > 0;
    }

    private static boolean isRecent(Optional<Duration> since) {
        return since.filter(span -> span.compareTo(IDLE) < 0).isPresent();
    }
}
