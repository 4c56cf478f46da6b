package dev.isobar.cluster.redeploy;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.Counts;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.components.probe.protocol.StreamNames;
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
 * @param fromProbe whether the counts are the probe's
 * @param bundled whether the counts are of tuples and not of records
 * @param acking whether records are being acked now
 * @param deadEnd a component that has rejected nearly all of its records, or may have. They count as acked
 */
record BuildEvidence(
        Verdict verdict,
        Optional<Duration> uptime,
        int restarts,
        long emitted,
        long acked,
        long failed,
        boolean fromProbe,
        boolean bundled,
        boolean acking,
        Optional<Rejections> deadEnd,
        Optional<String> lastError) {

    /** Less than all, since the two counts are not taken at one instant, and may be sampled. */
    private static final double NEARLY_ALL = 0.95;

    /** How many of the records that a component took it has rejected. {@code taken} is unknown where Storm counts bundles. */
    record Rejections(String component, long rejected, OptionalLong taken) {}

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
                reading.config().fromProbe(),
                ofSpouts(reading, counts -> OptionalLong.of(counts.bundles())) > 0,
                live.components().stream()
                        .anyMatch(one -> one.reading().kind() == ComponentKind.SPOUT
                                && one.rates().acked().orElse(0) > 0),
                reading.components().stream()
                        .flatMap(component -> deadEnd(component, reading).stream())
                        .max(Comparator.comparing(
                                        (Rejections one) -> one.taken().isPresent())
                                .thenComparingLong(Rejections::rejected)),
                Proving.lastError(live));
    }

    static BuildEvidence unreadable(ClusterException failure) {
        Verdict verdict = Verdict.of(failure);
        return new BuildEvidence(
                verdict, Optional.empty(), 0, 0, 0, 0, false, false, false, Optional.empty(), Optional.empty());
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

    private static Optional<Rejections> deadEnd(ComponentReading component, TopologyReading reading) {
        long rejected = component.rejected().orElse(0);
        Counts counts = component.counts();
        OptionalLong taken = component.kind() == ComponentKind.SPOUT ? counts.emitted() : counts.executed();
        if (rejected == 0 || taken.isEmpty() || rejected < NEARLY_ALL * taken.getAsLong()) {
            return Optional.empty();
        }
        if (!counts.bundled()) {
            return Optional.of(
                    new Rejections(component.id(), rejected, OptionalLong.of(Math.max(rejected, taken.getAsLong()))));
        }
        // A few rejected records of each bundle outnumber the bundles.
        return Optional.of(new Rejections(component.id(), rejected, OptionalLong.empty()))
                .filter(any -> !passesRecordsOn(component, reading));
    }

    /** Whether anything but rejections has left its bolt. */
    private static boolean passesRecordsOn(ComponentReading component, TopologyReading reading) {
        return Chains.of(reading.config())
                .steps(component.id())
                .flatMap(step -> reading.component(step).stream())
                .flatMap(step -> step.outputs().entrySet().stream())
                .anyMatch(output -> !output.getKey().equals(StreamNames.ERRORS)
                        && output.getValue().emitted().orElse(0) > 0);
    }
}
