package dev.isobar.cluster.fleet;

import dev.isobar.cluster.health.Verdict;
import java.util.List;
import java.util.Optional;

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

    public Optional<FleetTopology> named(String name) {
        return topologies.stream()
                .filter(topology -> topology.name().equals(name))
                .findFirst();
    }
}
