package dev.isobar.workflows.control;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.HistoryEvent;
import dev.isobar.cluster.reading.Chains;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.TopologySummary;
import dev.isobar.cluster.submit.Deployer;
import dev.isobar.cluster.submit.Rebalance;
import dev.isobar.workflows.clusters.TargetCluster;
import dev.isobar.workflows.interaction.Confirmation;
import dev.isobar.workflows.interaction.Progress;
import dev.isobar.workflows.state.StateConsequences;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;

/** Rebalances a running topology. */
public record Rebalancing(History history) {
    /**
     * Checks the request, asks, and waits for the new assignment. It blocks.
     *
     * @return what Nimbus has assigned; nothing if the user declines
     */
    public Optional<Rebalance.Result> run(
            TargetCluster target,
            TopologySummary topology,
            Rebalance request,
            Confirmation confirmation,
            Consumer<Progress> progress)
            throws ClusterException, IOException, InterruptedException {
        target.cluster().checkWritable();
        Deployer deployer = target.cluster().deployer();
        TopologyReading reading = target.cluster().read(topology.id());
        request.check(reading);
        String question = "Rebalance %s%s? %s"
                .formatted(
                        target.describe(topology.name()),
                        request.executors().isEmpty() ? "" : " to " + spell(request.executors()),
                        new StateConsequences(reading.config()).ofRebalance());
        request.chainNotes(Chains.of(reading.config())).forEach(note -> progress.accept(new Progress(note, 0)));
        if (!confirmation.to(question)) {
            return Optional.empty();
        }
        progress.accept(new Progress(
                "Draining for %ds, then waiting for the new assignment"
                        .formatted(request.drain().toSeconds()),
                0.5));
        Rebalance.Result result = deployer.rebalance(topology, request);
        target.record(history, topology, HistoryEvent.Kind.REBALANCED);
        return Optional.of(result);
    }

    /** Describes the result of a rebalance for the user. */
    public static String describe(Rebalance request, Rebalance.Result result) {
        Map<String, Integer> assigned = new TreeMap<>(request.executors());
        assigned.replaceAll((id, wanted) -> result.executors().getOrDefault(id, 0));
        return "Nimbus has assigned %d %s%s.%s"
                .formatted(
                        result.workers(),
                        result.workers() == 1 ? "worker" : "workers",
                        assigned.isEmpty() ? "" : ", " + spell(assigned),
                        result.asRequested()
                                ? ""
                                : " That is not what was asked for. The cluster may have too few free slots.");
    }

    private static String spell(Map<String, Integer> executors) {
        return executors.entrySet().stream()
                .map(bolt -> bolt.getKey() + " ×" + bolt.getValue())
                .collect(joining(", "));
    }
}
