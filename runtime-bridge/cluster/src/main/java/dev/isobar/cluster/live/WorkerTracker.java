package dev.isobar.cluster.live;

import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** One worker's reports and restarts. It follows the worker when Nimbus moves it to another slot. */
final class WorkerTracker {
    private static final Duration CRASH_LOOP_SPAN = Duration.ofMinutes(10);

    /** Assumed until two reports show the interval, since a topology's config can name one that is not in effect. */
    private static final Duration STOCK_INTERVAL = Duration.ofSeconds(60);

    private static final Duration SLACK = Duration.ofSeconds(10);

    /** Above this uptime, a restart reliably shows as a drop in the uptime. */
    private static final Duration SHORT_UPTIME = Duration.ofSeconds(10);

    private WorkerReading last;
    private Instant reportSeenAt;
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
            sawReportArrive = true;
            awaitingSuccessor = false;
            if (!moved && then > 0 && now > then) {
                reportGap = Optional.of(Duration.ofSeconds(now - then));
            }
        } else if (relaunched) {
            awaitingSuccessor = true;
        }
        last = reading;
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
        Duration sinceSeen = Duration.between(reportSeenAt, now);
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
                                .plus(expected.multipliedBy(3).dividedBy(2))
                                .plus(SLACK)));
    }

    Health health(Instant now, Duration interval) {
        if (restartBefore.filter(at -> now.isBefore(at.plus(CRASH_LOOP_SPAN))).isPresent()) {
            return Health.CRASH_LOOP;
        }
        if (awaitingSuccessor || last.uptime().isEmpty()) {
            return lastRestart.isPresent() ? Health.RESTARTING : Health.STARTING;
        }
        return isSilent(now, interval) ? Health.SILENT : Health.RUNNING;
    }
}
