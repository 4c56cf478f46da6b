package dev.isobar.cluster.live;

import dev.isobar.cluster.health.WorkerEvidence;
import dev.isobar.cluster.health.WorkerEvidence.Presence;
import dev.isobar.cluster.probe.ProbeSignal;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One worker's reports and restarts. It follows the worker when Nimbus moves it to another slot. */
final class WorkerTracker {

    /** Assumed until two reports show the interval, since a topology's config can name one that is not in effect. */
    private static final Duration STOCK_INTERVAL = Duration.ofSeconds(60);

    private static final Duration SLACK = Duration.ofSeconds(10);

    /** Above this uptime, a restart reliably shows as a drop in the uptime. */
    private static final Duration SHORT_UPTIME = Duration.ofSeconds(10);

    /** A worker that is ending can still send a report after its probe has stopped. */
    private static final Duration SHUTDOWN = Duration.ofSeconds(5);

    private WorkerReading last;
    private Instant reportSeenAt;
    private Instant readAt;
    /** The earliest that the last report can have come, where polls are far apart. */
    private Instant reportMissedFrom;
    /** A time after which the worker has shown, by a report with a higher uptime, that it was alive. */
    private Instant aliveAfter = Instant.MIN;

    private boolean sawReportArrive;
    private Optional<Duration> reportGap = Optional.empty();
    private Optional<String> launchId = Optional.empty();
    private Optional<Instant> lastRestart = Optional.empty();
    private Optional<Instant> restartBefore = Optional.empty();

    /** A restart has been counted, and the reports are still those of the process that died. */
    private boolean awaitingSuccessor;

    /** A restart was counted before its launch id was seen, so the next new launch id is not another restart. */
    private boolean awaitingLaunch;

    WorkerTracker(WorkerReading first, Instant at) {
        last = first;
        reportSeenAt = at;
        reportMissedFrom = at;
        readAt = at;
    }

    WorkerSlot worker() {
        return last.worker();
    }

    /** Takes the worker's next reading, and says whether it shows a restart that had not been seen yet. */
    boolean update(WorkerReading reading, Optional<String> launch, Instant at) {
        long then = last.uptime().orElse(Duration.ZERO).toSeconds();
        long now = reading.uptime().orElse(Duration.ZERO).toSeconds();
        boolean moved = !reading.worker().equals(last.worker());
        boolean relaunched = !moved && launch.isPresent() && launchId.isPresent() && !launch.equals(launchId);
        boolean restarted = moved || (relaunched && !awaitingLaunch) || (now < then && !awaitingSuccessor);
        if (restarted || launch.isPresent()) {
            launchId = launch;
        }
        awaitingLaunch = now == 0 && !relaunched && (awaitingLaunch || restarted);
        if (moved || now != then) {
            reportSeenAt = at;
            reportMissedFrom = readAt.plus(SLACK).isBefore(at) ? readAt : at;
            sawReportArrive = true;
            awaitingSuccessor = false;
            if (!moved && then > 0 && now > then) {
                // A longer gap only means that a report fell between two polls.
                Duration gap = Duration.ofSeconds(now - then);
                reportGap = reportGap.filter(known -> known.compareTo(gap) < 0).or(() -> Optional.of(gap));
                aliveAfter = readAt;
            }
        } else if (relaunched) {
            awaitingSuccessor = true;
        }
        last = reading;
        readAt = at;
        if (restarted) {
            restartBefore = lastRestart;
            lastRestart = Optional.of(at);
        }
        return restarted;
    }

    void forgetRestarts() {
        lastRestart = Optional.empty();
        restartBefore = Optional.empty();
        awaitingSuccessor = false;
    }

    /** The last report's age. The report found by the first poll may already be a whole interval old. */
    Optional<Duration> age(Instant now, Duration interval) {
        Duration sinceSeen =
                Duration.between(Collections.max(List.of(reportMissedFrom, reportSeenAt.minus(interval))), now);
        return last.uptime().map(uptime -> sawReportArrive ? sinceSeen : Collections.max(List.of(sinceSeen, interval)));
    }

    /** Whether its uptime alone might not show a restart. */
    boolean needsLaunchId(Instant now, Duration interval) {
        return last.uptime().orElse(Duration.ZERO).compareTo(SHORT_UPTIME) < 0 || isSilent(now, interval);
    }

    boolean isSilent(Instant now, Duration interval) {
        Duration expected = reportGap.orElse(Collections.max(List.of(interval, STOCK_INTERVAL)));
        return awaitingSuccessor
                || (last.uptime().isPresent()
                        && now.isAfter(reportSeenAt
                                .plus(expected.multipliedBy(11).dividedBy(10))
                                .plus(SLACK)));
    }

    /** Whether Storm has heard from the worker since its probe fell silent. */
    private boolean hasOutlived(ProbeSignal probe, Instant now) {
        return aliveAfter.isAfter(now.minus(probe.silence()).plus(SHUTDOWN))
                || (!awaitingSuccessor
                        && last.uptime()
                                        .orElse(Duration.ZERO)
                                        .compareTo(probe.uptime().plus(SLACK))
                                > 0);
    }

    /** The probe has the newer word on the worker, where it has one. Storm's is as of its last reading. */
    WorkerEvidence evidence(Instant now, Duration interval, Optional<ProbeSignal> signal) {
        ProbeSignal probe = signal.orElse(null);
        if (probe != null && probe.state() == ProbeSignal.State.HEARD) {
            return evidence(Presence.UP, probe.uptime());
        }
        if (awaitingSuccessor || last.uptime().isEmpty()) {
            return evidence(
                    Presence.UNREPORTED, Duration.between(lastRestart.orElse(reportSeenAt), readAt), probe, now);
        }
        return isSilent(readAt, interval)
                ? evidence(Presence.SILENT, Duration.between(reportSeenAt, readAt))
                : evidence(Presence.UP, last.uptime().orElseThrow(), probe, now);
    }

    private WorkerEvidence evidence(Presence byStorm, Duration span, @Nullable ProbeSignal probe, Instant now) {
        boolean stopped = probe != null && probe.state() == ProbeSignal.State.STOPPED && !hasOutlived(probe, now);
        boolean successorDue = lastRestart
                .filter(at -> probe != null && at.isAfter(now.minus(probe.silence())))
                .isPresent();
        if (probe == null || !stopped) {
            return evidence(byStorm, span);
        }
        return evidence(successorDue ? Presence.UNREPORTED : Presence.SILENT, probe.silence());
    }

    private WorkerEvidence evidence(Presence presence, Duration span) {
        return new WorkerEvidence(
                worker(),
                presence,
                span,
                Stream.concat(restartBefore.stream(), lastRestart.stream()).toList(),
                sawReportArrive);
    }
}
