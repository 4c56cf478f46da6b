package dev.isobar.cluster.doctor;

import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.GroupingReading;
import dev.isobar.cluster.reading.WireReading;
import dev.isobar.cluster.vitals.ComponentVitals;
import java.util.List;
import java.util.Optional;

/**
 * A component's load over the last steady seconds.
 *
 * @param now the rates of the latest sample, which show whether a problem has just ended
 * @param vitals the probe's latest report
 */
record ComponentLoad(
        ComponentReading reading,
        DrawingFacts.ComponentFacts facts,
        ComponentRates rates,
        ComponentRates now,
        List<WireReading> inputs,
        Optional<ComponentVitals> vitals) {
    private static final double KEEPING_UP = 0.95;

    String id() {
        return reading.id();
    }

    boolean isSpout() {
        return reading.kind() == ComponentKind.SPOUT;
    }

    boolean takes(GroupingReading.Kind grouping) {
        return inputs.stream().anyMatch(wire -> wire.grouping().kind() == grouping);
    }

    /** Whether the grouping picks the task by the tuple, regardless of load. */
    boolean isKeyed() {
        return takes(GroupingReading.Kind.FIELDS)
                || takes(GroupingReading.Kind.GLOBAL)
                || takes(GroupingReading.Kind.CUSTOM)
                || takes(GroupingReading.Kind.DIRECT);
    }

    /** Whether only its totals are known, in which ticks count as tuples. */
    boolean hasOnlyTotals() {
        return reading.executorReadings().isEmpty();
    }

    /** Whether its busy time is known. */
    boolean isTimed() {
        return facts.work() == DrawingFacts.Work.INLINE || vitals.isPresent();
    }

    /** Whether its busy time grows with its tuples, and so tells how many it could take. */
    boolean isProportional() {
        return isTimed() && facts.work() != DrawingFacts.Work.BATCHED;
    }

    /** Whether each task has a thread of its own, so that only more tasks give it more time. */
    boolean worksByTask() {
        return facts.work() != DrawingFacts.Work.INLINE;
    }

    /** The tuples that wait for a bolt, as far as is known. */
    double waiting() {
        if (vitals.isPresent()) {
            return rates.queued();
        }
        return reading.worksAfterExecute() && !isTimed() ? inFlight() : 0;
    }

    /** The tuples between a spout's emit, or a bolt's receipt, and their ack, by Little's law. */
    double inFlight() {
        return rates.acked() * rates.latencyMs() / 1000;
    }

    /** The tuples per second that a spout gets through the topology. */
    double delivered() {
        return reading.counts().acked().isPresent() ? rates.acked() : rates.rate();
    }

    boolean missesOffer() {
        return facts.offered().stream().anyMatch(offered -> delivered() < KEEPING_UP * offered);
    }

    /** False with no ackers: a spout then emits at the offered rate until every queue is full, which proves nothing. */
    boolean meetsOffer() {
        return facts.offered().isPresent() && reading.counts().acked().isPresent() && !missesOffer();
    }
}
