package dev.isobar.cluster.doctor;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.TopologyReading;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.ToLongFunction;

/**
 * Finds tuples that time out, and the bolt that keeps them. Timeouts are the spouts' failures minus the bolts'
 * failures.
 */
final class TimeoutDetector {
    /**
     * The share of the timeouts that a bolt must leave unacked to be blamed. Timeouts come in bursts, so the counts
     * never quite agree.
     */
    private static final double BLAMED_SHARE = 0.3;

    /** The share of all emitted tuples that must have timed out, where only totals are available. */
    private static final double LASTING_SHARE = 0.1;

    private static final int FEWEST = 3;

    /** Storm's stock sample counts one tuple as 20. */
    private static final int SAMPLE_WEIGHT = 20;

    private final Observation observation;
    private final List<ComponentReading> spouts;
    private final List<ComponentReading> bolts;
    private final Duration timeout;
    /** Whether counts are compared across the samples, and not taken since the executors started. */
    private final boolean recent;

    private final long timedOut;

    TimeoutDetector(Observation observation) {
        this.observation = observation;
        TopologyReading reading = observation.latest().reading();
        spouts = ofKind(reading, ComponentKind.SPOUT);
        bolts = ofKind(reading, ComponentKind.BOLT);
        timeout = reading.config().messageTimeout();
        // With no new ack, the spouts have stalled or no new report has come.
        recent = roseInAnySpout(Totals::acked);
        long failed = sum(spouts, Totals::failed);
        long failedByBolts = sum(bolts, Totals::failed);
        double least = Math.max(
                Math.max(FEWEST, noise(failed + failedByBolts)),
                recent ? (double) failedByBolts : LASTING_SHARE * (double) sum(spouts, Totals::emitted));
        timedOut = (double) (failed - failedByBolts) >= least ? failed - failedByBolts : 0;
    }

    boolean occur() {
        return timedOut > 0;
    }

    /** The finding, where one bolt is to blame. */
    Optional<Finding> culprit(Optional<LoadGraph> graph) {
        if (timedOut == 0) {
            return graph.flatMap(this::stuck);
        }
        return bolts.stream()
                .max(Comparator.comparingLong(bolt -> grown(bolt).unanswered()))
                .filter(bolt -> (double) grown(bolt).unanswered() >= BLAMED_SHARE * (double) timedOut)
                // A bolt that is only slow holds a backlog too.
                .filter(bolt -> graph.stream()
                        .noneMatch(known -> new SaturationDetector(known).isSaturated(known.component(bolt.id()))
                                && !known.component(bolt.id()).isProportional()))
                .map(this::neverAcks)
                .or(this::late)
                .or(() -> graph.flatMap(this::stuck));
    }

    /**
     * The finding, where nothing else explains the timeouts. Tuples that a worker's start has lost time out just once.
     */
    Optional<Finding> unexplained() {
        long settledFor = LoadSample.age(observation.latest()) - observedSeconds();
        return spouts.stream()
                .filter(spout -> occur() && recent && settledFor > 2 * timeout.toSeconds())
                .max(Comparator.comparingLong(spout -> grown(spout).failed()))
                .map(
                        spout -> new Finding(
                                Finding.Kind.TIMEOUTS,
                                spout.id(),
                                "Tuples of %s are lost or late, though every bolt acks what it takes: %s."
                                        .formatted(spout.id(), timeoutText()),
                                "Look for long pauses and lost connections in the workers' logs, or raise topology.message.timeout.secs."));
    }

    private Finding neverAcks(ComponentReading bolt) {
        Totals grown = grown(bolt);
        return new Finding(
                Finding.Kind.TIMEOUTS,
                bolt.id(),
                "%s has neither acked nor failed %s of the %s tuples that it took, so %s."
                        .formatted(
                                bolt.id(),
                                grown.acked() + grown.failed() == 0
                                        ? "any"
                                        : NumberText.count((double) grown.unanswered()),
                                NumberText.count((double) grown.executed()),
                                timeoutText()),
                "Ack or fail every tuple on every path through execute, or extend BaseBasicBolt, which does. If it holds tuples on purpose, raise topology.message.timeout.secs above that time.");
    }

    private Optional<Finding> late() {
        return bolts.stream()
                .filter(bolt -> processMs(bolt) >= (double) timeout.toMillis() / 2)
                .max(Comparator.comparingDouble(TimeoutDetector::processMs))
                .filter(bolt -> recent)
                .map(
                        bolt -> new Finding(
                                Finding.Kind.TIMEOUTS,
                                bolt.id(),
                                "%s acks a tuple only after %s on average, so %s."
                                        .formatted(bolt.id(), NumberText.millis(processMs(bolt)), timeoutText()),
                                "Ack sooner, or raise topology.message.timeout.secs well above the time that it holds a tuple."));
    }

    /** A bolt that hangs in {@code execute} counts no more tuples, and no more time either. */
    private Optional<Finding> stuck(LoadGraph graph) {
        boolean failing = timedOut > 0 || roseInAnySpout(Totals::failed);
        return graph.bolts().stream()
                .filter(bolt -> failing && bolt.rates().rate() == 0)
                .filter(bolt -> (double) backlog(bolt, graph)
                        >= FEWEST + noise(observation.last().totals(bolt.id()).executed()))
                .findFirst()
                .map(
                        bolt -> new Finding(
                                Finding.Kind.TIMEOUTS,
                                bolt.id(),
                                "%s has stopped taking tuples while %s wait for it, so they time out."
                                        .formatted(bolt.id(), NumberText.count((double) backlog(bolt, graph))),
                                "It probably hangs in execute. Take a thread dump of its worker, and give its calls to other services a timeout."));
    }

    /** How far a count of this size may be off, where Storm estimates it from a sample. */
    private double noise(long count) {
        boolean estimated = observation.latest().reading().config().estimated();
        return estimated ? 3 * Math.sqrt((double) (SAMPLE_WEIGHT * count)) : 0;
    }

    private boolean roseInAnySpout(ToLongFunction<Totals> count) {
        return spouts.stream().anyMatch(spout -> count.applyAsLong(observation.growth(spout.id())) > 0);
    }

    private long observedSeconds() {
        return observation.last().second() - observation.first().second();
    }

    private long backlog(ComponentLoad bolt, LoadGraph graph) {
        return bolt.inputs().stream()
                        .filter(wire -> wire.grouping().kind() != GroupingReading.Kind.DIRECT)
                        .mapToLong(wire -> graph.component(wire.from().component())
                                .reading()
                                .outputs()
                                .getOrDefault(wire.from().stream(), Counts.UNKNOWN)
                                .emitted()
                                .orElse(0))
                        .sum()
                - observation.last().totals(bolt.id()).executed();
    }

    private String timeoutText() {
        String when = recent ? "in the last " + NumberText.seconds(observedSeconds()) : "since it started";
        return NumberText.count((double) timedOut) + " have timed out " + when;
    }

    private Totals grown(ComponentReading component) {
        return recent ? observation.growth(component.id()) : observation.last().totals(component.id());
    }

    private long sum(List<ComponentReading> components, ToLongFunction<Totals> count) {
        return components.stream().map(this::grown).mapToLong(count).sum();
    }

    private static double processMs(ComponentReading bolt) {
        return bolt.counts().processLatencyMs().orElse(0);
    }

    private static List<ComponentReading> ofKind(TopologyReading reading, ComponentKind kind) {
        return reading.components().stream()
                .filter(component -> component.kind() == kind)
                .toList();
    }
}
