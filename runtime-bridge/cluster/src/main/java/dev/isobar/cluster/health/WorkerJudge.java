package dev.isobar.cluster.health;

import dev.isobar.cluster.health.Verdict.Cause;
import dev.isobar.cluster.health.WorkerEvidence.Presence;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges whether the assigned workers are alive. */
final class WorkerJudge {
    /** Nimbus schedules every 10 s on stock settings. */
    private static final Duration SCHEDULING = Duration.ofSeconds(25);
    /** Storm gives a worker two minutes to start, and its first report with an uptime comes a minute later. */
    private static final Duration LONGEST_START = Duration.ofMinutes(3);

    private static final Duration AFTER_RESTART = Duration.ofSeconds(30);
    /** Longer, since what made a component throw is often met again. */
    private static final Duration AFTER_CRASH = Duration.ofSeconds(90);

    private static final Duration SHORTEST_LOOP_HOLD = Duration.ofMinutes(2);
    private static final Duration LOOP_SPAN = Duration.ofMinutes(10);
    /** The executors of a dying worker can each report an error. */
    private static final Duration ONE_CRASH = Duration.ofSeconds(10);

    private record Crash(String component, ReportedError error) {}

    /** Kept here, since Storm drops a dead worker's errors but for each component's last. */
    private Optional<Crash> lastCrash = Optional.empty();

    private Optional<Instant> crashBefore = Optional.empty();

    /**
     * Each worker's last restart that the probe has shown to be over. Storm's reports of the new process come later, and
     * must not reopen it when the probe goes out of reach.
     */
    private final Map<WorkerSlot, Instant> recoveredFrom = new HashMap<>();

    /** Empty while every worker is up, and none has died lately. */
    Optional<Verdict> judge(HealthEvidence evidence) {
        remember(evidence);
        recoveredFrom
                .keySet()
                .retainAll(
                        evidence.workers().stream().map(WorkerEvidence::worker).toList());
        Optional<Crash> crash = lastCrash.filter(last -> isLess(evidence.since(last.error()), LOOP_SPAN));
        return crashLoop(evidence, crash)
                .or(() -> crash.filter(last -> isLess(evidence.since(last.error()), AFTER_CRASH))
                        .map(last -> blame(
                                Cause.WORKER_DOWN,
                                "A worker died %s ago".formatted(ReasonText.span(evidence.since(last.error()))),
                                crash)))
                .or(() -> rebalancing(evidence))
                .or(() -> unscheduled(evidence))
                .or(() -> evidence.workers().stream()
                        .flatMap(worker -> judge(worker, evidence).stream())
                        .min(Comparator.comparing(Verdict::cause)));
    }

    private void remember(HealthEvidence evidence) {
        List<Crash> crashes = evidence.reading().components().stream()
                .flatMap(component -> component.allErrors().stream()
                        .filter(error -> isLess(evidence.since(error), LOOP_SPAN) && error.isFatal())
                        .map(error -> new Crash(component.id(), error)))
                .sorted(Comparator.comparing(crash -> crash.error().time()))
                .toList();
        for (Crash crash : crashes) {
            Optional<Instant> known = lastCrash.map(last -> last.error().time());
            if (known.isEmpty() || crash.error().time().isAfter(known.get().plus(ONE_CRASH))) {
                crashBefore = known;
                lastCrash = Optional.of(crash);
            }
        }
    }

    private Optional<Verdict> crashLoop(HealthEvidence evidence, Optional<Crash> crash) {
        boolean crashesLoop = crash.isPresent()
                && crashBefore.isPresent()
                && loops(List.of(crashBefore.get(), crash.get().error().time()), evidence.clusterTime());
        return crashesLoop || evidence.workers().stream().anyMatch(worker -> loops(worker.restarts(), evidence.now()))
                ? Optional.of(blame(Cause.CRASH_LOOP, "A worker keeps dying", crash))
                : Optional.empty();
    }

    /** Two deaths are a loop until the third is well overdue. */
    private static boolean loops(List<Instant> deaths, Instant now) {
        if (deaths.size() < 2) {
            return false;
        }
        Duration period = Duration.between(deaths.get(0), deaths.get(1));
        Duration hold = Collections.max(List.of(SHORTEST_LOOP_HOLD, period.multipliedBy(2)));
        return isLess(period, LOOP_SPAN)
                && isLess(Duration.between(deaths.get(1), now), Collections.min(List.of(hold, LOOP_SPAN)));
    }

    private static Verdict blame(Cause cause, String what, Optional<Crash> crash) {
        return new Verdict(
                cause,
                crash.map(Crash::component),
                crash.map(last -> "%s: \"%s\" threw %s."
                                .formatted(what, last.component(), ReasonText.cause(last.error())))
                        .orElse(what + ". Its log says why."));
    }

    private static Optional<Verdict> rebalancing(HealthEvidence evidence) {
        boolean allUp = !evidence.reading().workers().isEmpty()
                && evidence.workers().stream().allMatch(worker -> worker.presence() == Presence.UP);
        return Optional.of(Verdict.of(Cause.REBALANCING, "Its workers are restarting for a rebalance."))
                .filter(any -> !allUp && evidence.rebalancedWithin(HealthEvidence.REBALANCE_SPAN));
    }

    private static Optional<Verdict> unscheduled(HealthEvidence evidence) {
        if (!evidence.reading().workers().isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                isLess(evidence.reading().summary().uptime(), SCHEDULING)
                        ? Verdict.of(Cause.STARTING, "No worker is assigned yet.")
                        : Verdict.of(Cause.NO_SLOT, "No worker is assigned. The cluster may have no free slot."));
    }

    private Optional<Verdict> judge(WorkerEvidence worker, HealthEvidence evidence) {
        String name = "The worker on " + worker.worker();
        Optional<Instant> restart = worker.restarts().stream()
                .max(Comparator.naturalOrder())
                .filter(at -> !at.equals(recoveredFrom.get(worker.worker())));
        Optional<Duration> sinceRestart = restart.map(at -> Duration.between(at, evidence.now()));
        return switch (worker.presence()) {
            case SILENT -> down("%s has stopped reporting, %s ago.".formatted(name, ReasonText.span(worker.span())));
            case UP -> {
                Optional<Duration> recent = sinceRestart.filter(
                        since -> Stream.of(since, worker.span()).anyMatch(span -> isLess(span, AFTER_RESTART)));
                restart.filter(any -> recent.isEmpty()).ifPresent(at -> recoveredFrom.put(worker.worker(), at));
                yield recent.flatMap(
                        since -> down("%s died, and was restarted %s ago.".formatted(name, ReasonText.span(since))));
            }
            case UNREPORTED -> {
                if (sinceRestart.isPresent()) {
                    yield down(name + " died, and its successor has yet to report.");
                }
                if (!isLess(worker.span(), LONGEST_START)) {
                    yield down("%s has not started in %s.".formatted(name, ReasonText.span(worker.span())));
                }
                Duration sinceAssigned = evidence.sinceRebalance()
                        .orElse(evidence.reading().summary().uptime());
                yield Optional.of(
                        isLess(sinceAssigned, LONGEST_START)
                                ? Verdict.of(Cause.STARTING, "Waiting for the workers' first report.")
                                : Verdict.of(
                                        Cause.NO_EVIDENCE_YET,
                                        name + " has no report. It may have died, or be starting after a rebalance."));
            }
        };
    }

    private static Optional<Verdict> down(String reason) {
        return Optional.of(Verdict.of(Cause.WORKER_DOWN, reason));
    }

    private static boolean isLess(Duration span, Duration limit) {
        return span.compareTo(limit) < 0;
    }
}
