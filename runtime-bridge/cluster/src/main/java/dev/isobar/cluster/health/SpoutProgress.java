package dev.isobar.cluster.health;

import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.Rates;
import dev.isobar.cluster.reading.TopologyConfig;
import dev.isobar.cluster.reading.WorkerReading;
import java.time.Duration;
import java.util.Comparator;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What becomes of one spout's tuples. Time here is the uptime in the spout's reports, in seconds. It moves only with a
 * report, so neither a slow poll nor an old report can make a wait look longer than it was.
 */
final class SpoutProgress {
    private static final double PROBE_SPAN = 5;
    /** Storm's sampled counts move in steps of 20, and a control tuple can be counted in place of data. */
    private static final long SAMPLED_NOISE = 200;

    /** Emits and acks are sampled apart, so their difference strays further. */
    private static final long SAMPLED_DIFFERENCE_NOISE = 1_000;

    private record Report(double at, boolean fromProbe, long emitted, long acked, long failed) {
        long unsettled() {
            return emitted - acked - failed;
        }

        boolean follows(Report earlier) {
            return fromProbe == earlier.fromProbe
                    && at >= earlier.at
                    && emitted >= earlier.emitted
                    && acked >= earlier.acked
                    && failed >= earlier.failed;
        }
    }

    private @Nullable Report last;
    private FailureEpisode failures = new FailureEpisode();
    private double watchedFrom;
    private double lastAck = Double.NEGATIVE_INFINITY;
    private double lastEmit = Double.NEGATIVE_INFINITY;
    private double waitingSince = Double.NaN;
    private long emittedSinceAck;

    /** With {@code timeoutsDue}, tuples were lost in a restart, and will time out however well it works now. */
    void update(ComponentReading spout, HealthEvidence evidence, boolean timeoutsDue) {
        Report now = report(spout, evidence).orElse(null);
        Report before = last;
        last = now;
        if (now == null) {
            return;
        }
        if (before == null || !now.follows(before)) {
            before = start(now, evidence.rates(spout));
        }
        if (now.at <= before.at) {
            return;
        }
        TopologyConfig config = evidence.reading().config();
        long acked = now.acked - before.acked;
        long emitted = now.emitted - before.emitted;
        lastEmit = emitted > 0 ? now.at : lastEmit;
        emittedSinceAck = acked > 0 ? leftInFlight(before, now, config) : emittedSinceAck + emitted;
        if (acked > 0) {
            lastAck = now.at;
            waitingSince = Double.NaN;
        }
        if (!isWaiting(spout, config, now)) {
            waitingSince = Double.NaN;
        } else if (Double.isNaN(waitingSince)) {
            waitingSince = now.at;
        }
        failures.add(before.at, now.at, acked, now.failed - before.failed, config, timeoutsDue);
    }

    /**
     * The tuples that were emitted between two reports and not settled. Isobar's bolts renew their timeouts, so a standstill
     * that began between the two shows in no failure.
     */
    private static long leftInFlight(Report before, Report now, TopologyConfig config) {
        long left = now.unsettled() - before.unsettled();
        return config.plan().isPresent() && left > (config.estimated() ? SAMPLED_DIFFERENCE_NOISE : 0) ? left : 0;
    }

    /** Forgets the past, and gives the earliest report that this one says anything of. */
    private Report start(Report now, Rates rates) {
        failures = new FailureEpisode();
        lastAck = Double.NEGATIVE_INFINITY;
        lastEmit = Double.NEGATIVE_INFINITY;
        waitingSince = Double.NaN;
        emittedSinceAck = 0;
        Report first = now;
        if (now.at <= 2 * PROBE_SPAN) {
            first = new Report(0, now.fromProbe, 0, 0, 0);
        } else if (rates.emitted().isPresent()) {
            first = new Report(
                    now.at - PROBE_SPAN,
                    now.fromProbe,
                    now.emitted - (long) Math.ceil(PROBE_SPAN * rates.emitted().orElse(0)),
                    now.acked - (long) Math.ceil(PROBE_SPAN * rates.acked().orElse(0)),
                    now.failed - (long) Math.ceil(PROBE_SPAN * rates.failed().orElse(0)));
        }
        watchedFrom = first.at;
        return first;
    }

    private static Optional<Report> report(ComponentReading spout, HealthEvidence evidence) {
        Counts counts = spout.counts();
        return evidence.reading().workers().stream()
                .filter(worker -> worker.tasks().containsKey(spout.id())
                        && spout.executorReadings().isEmpty())
                .map(WorkerReading::uptime)
                .flatMap(Optional::stream)
                .min(Comparator.naturalOrder())
                .or(() -> spout.executorReadings().stream()
                        .flatMap(executor -> executor.uptime().stream())
                        .min(Comparator.naturalOrder()))
                .filter(uptime -> counts.emitted().isPresent())
                .map(uptime -> new Report(
                        (double) uptime.toMillis() / 1000,
                        evidence.vitals().isPresent(),
                        counts.emitted().orElse(0),
                        counts.acked().orElse(0),
                        counts.failed().orElse(0)));
    }

    /**
     * Whether tuples are in flight. Storm does not count which tuples have a message id, so only a stream that has had
     * an ack or a fail is known to be tracked.
     */
    private boolean isWaiting(ComponentReading spout, TopologyConfig config, Report now) {
        if (!config.tracksAcks() || now.acked + now.failed == 0) {
            return false;
        }
        if (!now.fromProbe) {
            return emittedSinceAck > (config.estimated() ? SAMPLED_NOISE : 0)
                    && spout.outputs().size() <= 1;
        }
        return spout.outputs().values().stream().anyMatch(stream -> {
            long settled = stream.acked().orElse(0) + stream.failed().orElse(0);
            return settled > 0 && stream.emitted().orElse(0) > settled;
        });
    }

    /** Whether two reports have been compared. */
    boolean isKnown() {
        return last != null && last.at > watchedFrom;
    }

    /** Whether it has emitted, and has never had an ack or a fail: its first tuples are in flight, or none is tracked. */
    boolean isUnsettled() {
        return last != null && last.emitted > 0 && last.acked + last.failed == 0;
    }

    Duration uptime() {
        return since(0);
    }

    /** Empty if no ack has been seen. */
    Optional<Duration> sinceAck() {
        return Optional.of(lastAck).filter(Double::isFinite).map(this::since);
    }

    Optional<Duration> sinceEmit() {
        return Optional.of(lastEmit).filter(Double::isFinite).map(this::since);
    }

    /** How long it has been seen to get no ack. */
    Duration quietFor() {
        return since(Math.max(lastAck, watchedFrom));
    }

    /** How long tuples have been in flight with no ack; empty if none is. */
    Optional<Duration> waitingFor() {
        return Optional.of(waitingSince).filter(Double::isFinite).map(this::since);
    }

    FailureEpisode failures() {
        return failures;
    }

    private Duration since(double then) {
        return last == null ? Duration.ZERO : Duration.ofMillis(Math.round(1000 * (last.at - then)));
    }
}
