package dev.isobar.cluster.redeploy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.TopologyReading;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * What one reading of a run says for or against its build. The counts are the spouts', since the run began.
 *
 * @param uptime the youngest worker's, at its last report; absent until every worker has reported
 * @param acked with no ackers, all that are emitted
 * @param acking whether records are being acked now
 * @param deadEnd a component that has rejected nearly all of its records. They count as acked
 */
record BuildEvidence(
        Verdict verdict,
        Optional<Duration> uptime,
        int restarts,
        long emitted,
        long acked,
        long failed,
        boolean acking,
        Optional<Rejections> deadEnd,
        Optional<String> lastError) {

    /** Less than all, since the two counts are not taken at one instant, and may be sampled. */
    private static final double NEARLY_ALL = 0.95;

    /** How many of the records that a component took it has rejected. */
    record Rejections(String component, long rejected, long taken) {}

    static BuildEvidence of(LiveTopology live) {
        TopologyReading reading = live.reading();
        List<Duration> uptimes = reading.workers().stream()
                .flatMap(worker -> worker.uptime().stream())
                .toList();
        return new BuildEvidence(
                live.verdict(),
                uptimes.stream()
                        .min(Comparator.naturalOrder())
                        .filter(any -> uptimes.size() == reading.workers().size()),
                live.restarts(),
                ofSpouts(reading, Counts::emitted),
                ofSpouts(reading, reading.config().tracksAcks() ? Counts::acked : Counts::emitted),
                ofSpouts(reading, Counts::failed),
                live.components().stream()
                        .anyMatch(one -> one.reading().kind() == ComponentKind.SPOUT
                                && one.rates().acked().orElse(0) > 0),
                reading.components().stream()
                        .map(BuildEvidence::rejections)
                        .filter(one -> one.rejected() > 0 && one.rejected() >= NEARLY_ALL * one.taken())
                        .max(Comparator.comparingLong(Rejections::rejected)),
                Proving.lastError(live));
    }

    static BuildEvidence unreadable(ClusterException failure) {
        Verdict verdict = Verdict.of(failure);
        return new BuildEvidence(verdict, Optional.empty(), 0, 0, 0, 0, false, Optional.empty(), Optional.empty());
    }

    double failedShare() {
        return (double) failed / (double) Math.max(1, acked + failed);
    }

    private static long ofSpouts(TopologyReading reading, Function<Counts, OptionalLong> count) {
        return reading.components().stream()
                .filter(component -> component.kind() == ComponentKind.SPOUT)
                .mapToLong(spout -> count.apply(spout.counts()).orElse(0))
                .sum();
    }

    private static Rejections rejections(ComponentReading component) {
        long rejected = component.rejected().orElse(0);
        Counts counts = component.counts();
        OptionalLong taken = component.kind() == ComponentKind.SPOUT ? counts.emitted() : counts.executed();
        return taken.isPresent()
                ? new Rejections(component.id(), rejected, Math.max(rejected, taken.getAsLong()))
                : new Rejections(component.id(), 0, 0);
    }
}
