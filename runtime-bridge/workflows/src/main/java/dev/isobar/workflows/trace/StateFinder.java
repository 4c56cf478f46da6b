package dev.isobar.workflows.trace;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.cluster.probe.WorkerQuestions;
import dev.isobar.cluster.reading.ComponentReading;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.cluster.reading.WorkerReading;
import dev.isobar.cluster.reading.WorkerSlot;
import dev.isobar.components.probe.protocol.SampledRow;
import dev.isobar.components.probe.protocol.StateIndex;
import dev.isobar.components.probe.protocol.StateQuery;
import dev.isobar.components.probe.protocol.StateReport;
import dev.isobar.workflows.interaction.WorkflowException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/**
 * Finds what a running card holds for a key. Every method blocks.
 *
 * @param patience how long to wait for a task
 */
public record StateFinder(Duration patience) {
    /** The workers that run a card, and the fields of its key. */
    private record Hosts(Map<WorkerSlot, StateIndex> indexes, List<String> key, int tasks) {}

    /** The fields of the card's key. With none, all its tuples share one key. */
    public List<String> keyOf(Cluster cluster, String topologyId, String card)
            throws ClusterException, WorkflowException {
        return hosts(cluster, topologyId, card).key();
    }

    /** {@code key} has the text of a value for each field of the card's key. */
    public HeldState find(Cluster cluster, String topologyId, String card, List<String> key)
            throws ClusterException, WorkflowException, InterruptedException {
        cluster.checkWritable();
        Hosts hosts = hosts(cluster, topologyId, card);
        if (key.size() != hosts.key().size()) {
            throw new WorkflowException(
                    hosts.key().isEmpty()
                            ? card + " keeps its state under no key, so give no value."
                            : "Give a value for each field of the key of %s, in this order: %s."
                                    .formatted(card, String.join(", ", hosts.key())));
        }
        StateQuery query = StateQuery.of(
                card,
                key,
                hosts.indexes().values().stream().map(StateIndex::secret).toList());
        List<StateReport.Answer> answers =
                new WorkerQuestions(cluster, topologyId, patience).state(hosts.indexes(), query);
        List<HeldState.Entry> entries = answers.stream()
                .flatMap(answer -> answer.entries().stream()
                        .filter(entry -> isExactly(key, entry.key()))
                        .map(entry -> entry(answer, entry)))
                .toList();
        return new HeldState(
                card,
                Instant.now(),
                answers.isEmpty() ? hosts.tasks() : answers.get(0).tasks(),
                (int) answers.stream().map(StateReport.Answer::index).distinct().count(),
                entries,
                answers.stream().mapToLong(StateReport.Answer::leftOut).sum());
    }

    /** A query for 7 also finds the string 007, since it is made before the key's types are known. */
    private static boolean isExactly(List<String> asked, SampledRow key) {
        return key.cut()
                || IntStream.range(0, key.values().size())
                        .allMatch(i -> !key.values().get(i).type().equals("string")
                                || key.values().get(i).text().equals(asked.get(i)));
    }

    private static HeldState.Entry entry(StateReport.Answer answer, StateReport.Entry entry) {
        long changed = Objects.requireNonNullElse(entry.changedMs(), answer.startedMs());
        return new HeldState.Entry(
                entry.key(),
                entry.what(),
                entry.values(),
                Duration.ofMillis(Math.max(0, answer.atMs() - changed)),
                entry.changedMs() == null);
    }

    private Hosts hosts(Cluster cluster, String topologyId, String card) throws ClusterException, WorkflowException {
        TopologyReading reading = cluster.read(topologyId);
        ComponentReading component = reading.component(card)
                .orElseThrow(() -> new WorkflowException("\"%s\" has no card named %s."
                        .formatted(reading.summary().name(), card)));
        if (!reading.config().hasProbe()) {
            throw new WorkflowException(RecordFollower.noProbe(reading));
        }
        List<WorkerSlot> workers = reading.workers().stream()
                .filter(worker -> worker.tasks().containsKey(card))
                .map(WorkerReading::worker)
                .toList();
        Map<WorkerSlot, StateIndex> indexes = new WorkerQuestions(cluster, topologyId, patience).stateIndexes(workers);
        List<String> key = indexes.values().stream()
                .flatMap(index -> index.cards().stream())
                .filter(stateful -> stateful.id().equals(card))
                .map(StateIndex.Card::key)
                .findFirst()
                .orElseThrow(
                        () -> new WorkflowException(
                                "No worker offers the state of " + card
                                        + ". Either that card keeps none by key, or it has not started, or an older Isobar built its jar."));
        return new Hosts(indexes, key, Math.max(1, component.tasks()));
    }
}
