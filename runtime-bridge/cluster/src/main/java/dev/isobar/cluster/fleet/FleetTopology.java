package dev.isobar.cluster.fleet;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.LiveComponent;
import dev.isobar.cluster.live.LiveTopology;
import dev.isobar.cluster.reading.ComponentKind;
import dev.isobar.cluster.reading.ReportedError;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.vitals.SplitLag;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * One topology of a {@link Fleet}. A number is absent where it is unknown or stale.
 *
 * @param summary as the cluster last listed it
 * @param live the whole reading, with no samples for charts; absent before the first, and while it is stale
 */
public record FleetTopology(TopologySummary summary, Verdict verdict, Optional<LiveTopology> live) {
    /** How long an error counts as recent. */
    public static final Duration ERROR_SPAN = Duration.ofMinutes(10);

    static final Comparator<FleetTopology> WORST_FIRST = Comparator.comparing(
                    (FleetTopology topology) -> topology.verdict().state())
            .thenComparing(FleetTopology::name);

    public String name() {
        return summary.name();
    }

    /** The tuples that its spouts emit each second. */
    public OptionalDouble rate() {
        List<OptionalDouble> spouts = components().stream()
                .filter(component -> component.reading().kind() == ComponentKind.SPOUT)
                .map(spout -> spout.rates().throughput())
                .toList();
        return spouts.stream().allMatch(OptionalDouble::isPresent)
                ? spouts.stream().mapToDouble(OptionalDouble::orElseThrow).reduce(Double::sum)
                : OptionalDouble.empty();
    }

    /** How far the sources that count their lag in this unit are behind, together. */
    public OptionalLong lag(SplitLag.Unit unit) {
        return live.flatMap(LiveTopology::vitals).stream()
                .flatMap(vitals -> vitals.components().values().stream())
                .flatMap(component -> component.progress().splits().stream())
                .filter(split -> split.unit() == unit)
                .mapToLong(SplitLag::lag)
                .reduce(Long::sum);
    }

    /** The errors that Storm keeps of all its components, however old, the newest first. */
    public List<ReportedError> errors() {
        return components().stream()
                .flatMap(component -> component.reading().errors().stream())
                .sorted(Comparator.comparing(ReportedError::time).reversed())
                .toList();
    }

    /** How many of {@link #errors()} are from the last {@link #ERROR_SPAN}. */
    public OptionalInt recentErrors() {
        return live.stream()
                .map(now -> now.reading().takenAt().minus(ERROR_SPAN))
                .mapToInt(since -> (int) errors().stream()
                        .filter(error -> error.time().isAfter(since))
                        .count())
                .findFirst();
    }

    /** How many times a worker of this run was seen to restart. */
    public OptionalInt restarts() {
        return live.stream().mapToInt(LiveTopology::restarts).findFirst();
    }

    private List<LiveComponent> components() {
        return live.map(LiveTopology::components).orElse(List.of());
    }

    /** Whether {@link #rate()} is of tuples and not of records. */
    public boolean bundled() {
        return components().stream()
                .anyMatch(component -> component.reading().kind() == ComponentKind.SPOUT && component.bundled());
    }
}
