package dev.isobar.cluster.submit;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.failure.TaskCeilingException;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * A change to how a topology is spread. Its workers restart.
 *
 * @param workers absent to keep their number
 * @param executors by component; the others keep theirs
 * @param drain how long the spouts are stopped first, so that tuples in flight can finish
 */
public record Rebalance(OptionalInt workers, Map<String, Integer> executors, Duration drain) {
    /**
     * What Nimbus has assigned afterwards.
     *
     * @param executors of every component
     * @param asRequested false if, say, the cluster had too few free slots
     */
    public record Result(int workers, Map<String, Integer> executors, boolean asRequested) {}

    /** Throws {@link IllegalArgumentException}, with a sentence for the user, for a number below 1. */
    public Rebalance {
        executors = Collections.unmodifiableMap(new TreeMap<>(executors));
        if (workers.orElse(1) < 1 || executors.values().stream().anyMatch(count -> count < 1)) {
            throw new IllegalArgumentException(
                    "A rebalance needs at least 1 worker, and 1 executor for each component.");
        }
    }

    /** Refuses a component that the topology lacks, more executors than a component has tasks, or two numbers for one chain. */
    public void check(TopologyReading topology) throws ClusterException {
        for (Map.Entry<String, Integer> wanted : executors.entrySet()) {
            ComponentReading component = topology.component(wanted.getKey())
                    .orElseThrow(() -> new ClusterException("\"%s\" has no component \"%s\". It has: %s."
                            .formatted(
                                    topology.summary().name(),
                                    wanted.getKey(),
                                    topology.components().stream()
                                            .map(ComponentReading::id)
                                            .collect(Collectors.joining(", ")))));
            if (wanted.getValue() > component.tasks()) {
                throw new TaskCeilingException(component.id(), component.tasks(), wanted.getValue());
            }
        }
        Chains chains = Chains.of(topology.config());
        for (String component : executors.keySet()) {
            List<String> chain = chains.chain(component);
            Set<Integer> counts = chain.stream()
                    .filter(executors::containsKey)
                    .map(executors::get)
                    .collect(Collectors.toSet());
            if (counts.size() > 1) {
                throw new ClusterException("%s are fused into one bolt, so they take one number of executors."
                        .formatted(String.join(", ", chain)));
            }
        }
    }

    /** For a scheduler that chooses the number of workers itself. Refuses a request to change that number. */
    public Rebalance leavingWorkersToScheduler(TopologyReading topology) throws ClusterException {
        if (workers.isPresent() && workers.getAsInt() != topology.workers().size()) {
            throw new ClusterException(
                    "The cluster's resource-aware scheduler chooses the number of workers by the executors' memory, so a rebalance cannot set it. Change the executors, or submit with another topology.worker.max.heap.size.mb.");
        }
        return new Rebalance(OptionalInt.empty(), executors, drain);
    }

    /** The executors by the ids that Storm knows. */
    public Map<String, Integer> byHost(Chains chains) {
        Map<String, Integer> byHost = new HashMap<>();
        executors.forEach((component, count) -> byHost.put(chains.host(component), count));
        return byHost;
    }

    /** A sentence for the user about each fused chain that this rebalance changes. */
    public List<String> chainNotes(Chains chains) {
        return new TreeMap<>(byHost(chains))
                .entrySet().stream()
                        .filter(bolt -> chains.isFused(bolt.getKey()))
                        .map(bolt -> "%s are fused into one bolt, so they all get %d %s."
                                .formatted(
                                        String.join(", ", chains.chain(bolt.getKey())),
                                        bolt.getValue(),
                                        bolt.getValue() == 1 ? "executor" : "executors"))
                        .toList();
    }

    /** The assignment in a reading, and whether it meets this request. */
    public Result resultIn(TopologyReading topology) {
        Map<String, Integer> assigned = new TreeMap<>();
        for (ComponentReading component : topology.components()) {
            assigned.put(component.id(), component.executorReadings().size());
        }
        int assignedWorkers = topology.workers().size();
        boolean asRequested = assignedWorkers > 0
                && workers.orElse(assignedWorkers) == assignedWorkers
                && assigned.entrySet().containsAll(executors.entrySet());
        return new Result(assignedWorkers, Collections.unmodifiableMap(assigned), asRequested);
    }
}
