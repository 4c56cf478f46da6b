package dev.isobar.cluster.reading;

import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A topology at one moment.
 *
 * @param takenAt when the cluster answered; the counts are up to {@link TopologyConfig#reportInterval()} older
 * @param components spouts, then bolts, each by id; through Storm UI, a bolt can be missing during a rebalance
 * @param wires through Storm UI, empty until the topology is scheduled
 * @param workers empty until the topology is scheduled
 */
public record TopologyReading(
        TopologySummary summary,
        Instant takenAt,
        TopologyConfig config,
        List<ComponentReading> components,
        List<WireReading> wires,
        List<WorkerReading> workers) {
    /** Nimbus ends a topology's id with the time of its submit. */
    private static final Pattern SUBMITTED_AT = Pattern.compile("-(\\d{10})$");

    public TopologyReading {
        components = components.stream().sorted(ComponentReading.ORDER).toList();
        wires = wires.stream().sorted(WireReading.ORDER).toList();
        workers = workers.stream()
                .sorted(Comparator.comparing(WorkerReading::worker))
                .toList();
    }

    public TopologyReading withComponents(List<ComponentReading> others) {
        return new TopologyReading(summary, takenAt, config, others, wires, workers);
    }

    /** {@link #takenAt} by the cluster's clock where that is known, since this machine's may differ. */
    public Instant clusterTime() {
        Matcher submitted = SUBMITTED_AT.matcher(summary.id());
        return submitted.find()
                ? Instant.ofEpochSecond(Long.parseLong(submitted.group(1))).plus(summary.uptime())
                : takenAt;
    }

    public Optional<ComponentReading> component(String id) {
        return components.stream()
                .filter(component -> component.id().equals(id))
                .findFirst();
    }

    /** Whether every spout has reached the end of its input, with all of it acked and the sinks flushed. */
    public boolean ended() {
        List<ComponentReading> spouts = components.stream()
                .filter(component -> component.kind() == ComponentKind.SPOUT)
                .toList();
        return !spouts.isEmpty() && spouts.stream().allMatch(ComponentReading::ended);
    }
}
