package dev.isobar.cluster.fleet;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.Optional;

/** One run of a topology in a fleet: when it was read, and what that gave. Only {@link #read} runs on other threads. */
final class WatchedRun {
    private static final Duration PROBE_INTERVAL = Duration.ofMillis(1_500);
    private static final Duration STORM_INTERVAL = Duration.ofSeconds(10);
    private static final Duration PROBE_STALE = Duration.ofSeconds(45);
    /** Storm's own numbers change once a minute, and a large fleet takes longer than that to go round. */
    private static final Duration STORM_STALE = Duration.ofMinutes(4);
    /** The topology's page, and the most component pages that one reading through Storm UI fetches. */
    private static final int MOST_PAGES = 25;

    private record Outcome(Optional<LiveTopology> live, Verdict verdict, Instant at) {}

    private final TopologyWatch watch;
    private final InstantSource clock;
    private TopologySummary summary;
    private Instant askedAt = Instant.EPOCH;
    private Instant stormAskedAt = Instant.EPOCH;
    private volatile boolean reading;
    private volatile Outcome outcome;
    /** Whether the last read failed, and the one before it did not. */
    private volatile boolean justLost;

    WatchedRun(Cluster cluster, TopologySummary summary, InstantSource clock) {
        this.watch = new TopologyWatch(cluster, summary.id());
        this.clock = clock;
        this.summary = summary;
        this.outcome = blind(Verdict.of(Verdict.Cause.NO_EVIDENCE_YET, "It has not been read yet."));
    }

    /**
     * A change in the cluster's list puts the run first in line. So does one failed read, which in a large fleet would
     * otherwise keep it out of sight for long enough to alert.
     */
    void listed(TopologySummary now) {
        if ((justLost && !reading)
                || now.status() != summary.status()
                || now.workers() != summary.workers()
                || now.executors() != summary.executors()) {
            stormAskedAt = Instant.EPOCH;
        }
        summary = now;
    }

    Instant askedAt() {
        return askedAt;
    }

    Instant stormAskedAt() {
        return stormAskedAt;
    }

    boolean isStormDue(Instant now) {
        return !reading && hasPassed(STORM_INTERVAL, stormAskedAt, now);
    }

    boolean isProbeDue(Instant now) {
        return !reading && hasProbe() && hasPassed(PROBE_INTERVAL, askedAt, now);
    }

    int stormRequests() {
        return outcome.live()
                .map(live -> Math.min(MOST_PAGES, 1 + live.components().size()))
                .orElse(Math.min(MOST_PAGES, 2 + summary.executors()));
    }

    int probeRequests() {
        return outcome.live().isEmpty() || hasProbe() ? summary.workers() : 0;
    }

    /** The work of one reading. Until it has run, the run is not due again. */
    Runnable read(boolean withStorm, Instant now) {
        reading = true;
        askedAt = now;
        stormAskedAt = withStorm ? now : stormAskedAt;
        return () -> {
            try {
                Outcome next = ask(withStorm);
                justLost = outcome.live().isPresent() && next.live().isEmpty();
                outcome = next;
            } finally {
                reading = false;
            }
        };
    }

    FleetTopology current(Instant now) {
        Outcome last = outcome;
        if (last.live().isPresent() && hasPassed(hasProbe() ? PROBE_STALE : STORM_STALE, last.at(), now)) {
            long seconds = Duration.between(last.at(), now).abs().toSeconds();
            Verdict stale = Verdict.of(Verdict.Cause.STALE, "It was last read %d s ago.".formatted(seconds));
            return new FleetTopology(summary, stale, Optional.empty());
        }
        return new FleetTopology(summary, last.verdict(), last.live());
    }

    private Outcome ask(boolean withStorm) {
        try {
            LiveTopology live = watch.refresh(withStorm ? Duration.ZERO : ChronoUnit.CENTURIES.getDuration());
            watch.forgetSamples();
            return new Outcome(Optional.of(live), live.verdict(), clock.instant());
        } catch (ClusterException failure) {
            return blind(Verdict.of(failure));
        } catch (RuntimeException unexpected) {
            return blind(Verdict.of(
                    Verdict.Cause.CLUSTER_UNREACHABLE, "The cluster's answer could not be used: " + unexpected));
        }
    }

    private Outcome blind(Verdict verdict) {
        return new Outcome(Optional.empty(), verdict, clock.instant());
    }

    private boolean hasProbe() {
        return outcome.live().filter(live -> live.reading().config().hasProbe()).isPresent();
    }

    /** A clock that is set back must not stop the reading. */
    private static boolean hasPassed(Duration span, Instant since, Instant now) {
        return Duration.between(since, now).abs().compareTo(span) >= 0;
    }
}
