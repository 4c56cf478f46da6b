package dev.isobar.cluster.overview;

import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** A cluster's machines at one moment, each list by host. */
public record ClusterOverview(List<NimbusHost> nimbuses, List<Supervisor> supervisors) {

    /** The most supervisors whose workers one overview lists, since each costs a request. */
    public static final int MAX_DETAILED_SUPERVISORS = 200;

    public ClusterOverview {
        nimbuses = nimbuses.stream()
                .sorted(Comparator.comparing(NimbusHost::host).thenComparingInt(NimbusHost::port))
                .toList();
        supervisors = supervisors.stream()
                .sorted(Comparator.comparing(Supervisor::host).thenComparing(Supervisor::id))
                .toList();
    }

    /** The leading Nimbus's version of Storm. */
    public Optional<String> stormVersion() {
        return nimbuses.stream().filter(NimbusHost::leader).findFirst().flatMap(NimbusHost::version);
    }

    public int slots() {
        return supervisors.stream().mapToInt(Supervisor::slots).sum();
    }

    public int freeSlots() {
        return supervisors.stream().mapToInt(Supervisor::freeSlots).sum();
    }
}
