package dev.isobar.cluster.fleet;

import dev.isobar.cluster.health.Verdict;
import dev.isobar.cluster.live.Poller;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A cluster's topologies at one moment.
 *
 * @param topologies the worst first, then by name. While the cluster is unreachable, those that it last listed
 * @param unreachable why the cluster cannot be read, if it cannot
 */
public record Fleet(List<FleetTopology> topologies, Optional<String> unreachable) {
    public Fleet {
        topologies = topologies.stream().sorted(FleetTopology.WORST_FIRST).toList();
    }

    /** The same topologies, once the cluster cannot be read. */
    public Fleet unseen(String reason) {
        Verdict verdict = Verdict.of(Verdict.Cause.CLUSTER_UNREACHABLE, reason);
        return new Fleet(
                topologies.stream()
                        .map(topology -> new FleetTopology(topology.summary(), verdict, Optional.empty()))
                        .toList(),
                Optional.of(reason));
    }

    /** What a poll shows. One that has failed still has the fleet of the poll before, whose verdicts are stale. */
    public static Fleet of(Poller.Update<Fleet> update) {
        Fleet last = update.value().orElse(new Fleet(List.of(), Optional.empty()));
        return update.failure()
                .map(failure -> last.unseen(String.valueOf(failure.getMessage())))
                .orElse(last);
    }

    public Map<String, FleetTopology> byName() {
        return topologies.stream()
                .collect(Collectors.toMap(FleetTopology::name, topology -> topology, (worst, other) -> worst));
    }
}
