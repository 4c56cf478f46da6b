package dev.isobar.cluster.alert;

import dev.isobar.cluster.history.HistoryKey;
import java.util.Optional;

/**
 * One topology's name on a cluster, or all the cluster's topologies.
 *
 * @param cluster as a {@link HistoryKey} names it
 */
public record RuleScope(String cluster, Optional<String> topology) {
    private static final String ALL = "*";

    public static RuleScope of(HistoryKey topology) {
        return new RuleScope(topology.cluster(), Optional.of(topology.topology()));
    }

    /** {@code topology} is a name, or {@code *} for all. */
    public static RuleScope parse(String cluster, String topology) {
        return new RuleScope(cluster, Optional.of(topology).filter(name -> !name.equals(ALL)));
    }

    /** What {@link #parse} reads. */
    public String pattern() {
        return topology.orElse(ALL);
    }

    public RuleScope wholeCluster() {
        return new RuleScope(cluster, Optional.empty());
    }

    public Optional<HistoryKey> historyKey() {
        return topology.map(name -> new HistoryKey(cluster, name));
    }

    /** Such as {@code trends on prod}, or {@code topologies on prod}. */
    public String title() {
        return new HistoryKey(cluster, topology.orElse("topologies")).title();
    }

    boolean covers(String name) {
        return topology.map(name::equals).orElse(true);
    }
}
