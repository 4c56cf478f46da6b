package dev.isobar.workflows.doctor;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.doctor.Diagnosis;
import dev.isobar.cluster.doctor.Doctor;
import dev.isobar.cluster.doctor.DrawingFacts;
import dev.isobar.cluster.doctor.Observation;
import dev.isobar.cluster.doctor.PendingResize;
import dev.isobar.cluster.doctor.Performance;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.TopologyWatch;
import dev.isobar.cluster.reading.TimeWindow;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologyStatus;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Duration;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/** Watches one run until the doctor can judge it. Every method but {@link #diagnosis} blocks. */
public final class Examination {
    /** On stock settings, a new worker's second report comes after more than a minute. */
    public static final Duration LONGEST_WAIT = Duration.ofMinutes(3);

    /** Long enough to see an error recur. */
    private static final Duration USUAL_WATCH = Duration.ofSeconds(15);

    private static final Duration POLL = Duration.ofSeconds(1);

    private final TopologyWatch watch;
    private final DrawingFacts facts;
    private final OptionalDouble targetRate;
    private Observation observation;

    public Examination(Cluster cluster, TopologySummary topology, OptionalDouble targetRate) throws ClusterException {
        this.targetRate = targetRate;
        watch = new TopologyWatch(cluster, topology.id());
        observation = Observation.of(watch.refresh());
        facts = DoctorDrawings.of(observation.latest().reading().config());
    }

    public Diagnosis diagnosis() {
        return Doctor.examine(observation, facts, targetRate);
    }

    /** Watches until the rates have settled or, unless {@code needsRates}, until there is a finding. */
    public void awaitJudgement(boolean needsRates) throws ClusterException, InterruptedException {
        until(USUAL_WATCH, diagnosis -> false);
        until(
                LONGEST_WAIT,
                diagnosis ->
                        (diagnosis.performance().filter(Performance::isSettled).isPresent()
                                        && diagnosis.verdict().cause() != Verdict.Cause.NO_EVIDENCE_YET)
                                || (!needsRates && !diagnosis.findings().isEmpty())
                                || !isActive());
    }

    /** Watches on while more reports may settle the verdict, for at most {@link #LONGEST_WAIT}. */
    public void awaitVerdict() throws ClusterException, InterruptedException {
        until(LONGEST_WAIT, diagnosis -> !diagnosis.verdict().isOpen());
    }

    /**
     * Watches for a fixed time. Returns true if that was too short for rates, so that Storm's averages are used
     * instead.
     */
    public boolean watchFor(Duration time) throws ClusterException, InterruptedException {
        until(time, diagnosis -> false);
        if (diagnosis().performance().isPresent()) {
            return false;
        }
        boolean young = observation.latest().reading().summary().uptime().toMinutes() < 10;
        observation =
                observation.orMeans(watch.over(observation.latest(), young ? TimeWindow.ALL : TimeWindow.TEN_MINUTES));
        return diagnosis().performance().isPresent();
    }

    /** Watches until the run is steady with the new executors, for at most {@link #LONGEST_WAIT}. */
    public void awaitSteady(PendingResize resize) throws ClusterException, InterruptedException {
        until(
                LONGEST_WAIT,
                diagnosis ->
                        resize.after(diagnosis).filter(Performance::isSettled).isPresent());
    }

    private boolean isActive() {
        TopologyReading reading = observation.latest().reading();
        return reading.summary().status() == TopologyStatus.ACTIVE && !reading.ended();
    }

    private void until(Duration longest, Predicate<Diagnosis> enough) throws ClusterException, InterruptedException {
        PollingDeadline deadline = new PollingDeadline(longest, POLL);
        while (!enough.test(diagnosis()) && deadline.pause()) {
            observation = observation.and(watch.refresh());
        }
    }
}
