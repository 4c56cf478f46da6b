package dev.isobar.engine.deployment;

import dev.isobar.engine.state.KeyGroups;
import dev.isobar.engine.state.Segments;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads one card's checkpoints in one generation, and walks back through the generations that the card inherits from. */
public final class ParentState {
    /**
     * The checkpoint of one task.
     *
     * @param groups the requested key groups that this task owned
     * @param entries empty if the task never started
     */
    public record Part(KeyGroups groups, Optional<Map<String, byte[]>> entries, Segments segments) {}

    /** Takes one earlier task's entries, of which only these key groups are wanted. */
    public interface EntryConsumer {
        void take(Map<String, byte[]> entries, Segments segments, KeyGroups groups) throws IOException;
    }

    /** Makes entries from the checkpoints of earlier runs. */
    public interface Entries {
        Map<String, byte[]> make() throws IOException;
    }

    private final Deployment deployment;
    private final Generation generation;
    private final String card;

    ParentState(Deployment deployment, Generation generation, String card) {
        this.deployment = deployment;
        this.generation = generation;
        this.card = card;
    }

    /**
     * Passes on the parent run's checkpoints, one task at a time. For a task that never started, it passes what that task
     * would have inherited. With no parent it passes an empty map.
     *
     * @param keyed false if the state is not partitioned by key group, so that every task's entries are needed
     */
    public void inherit(KeyGroups groups, boolean keyed, EntryConsumer consumer) throws IOException {
        Optional<ParentState> parent = parent();
        if (parent.isEmpty()) {
            consumer.take(Map.of(), ids -> Map.of(), groups);
            return;
        }
        for (int index : parent.get().tasks(groups)) {
            Part part = parent.get().part(index, groups);
            if (part.entries().isPresent()) {
                consumer.take(part.entries().get(), part.segments(), part.groups());
            } else {
                parent.get().inherit(keyed ? part.groups() : groups, keyed, consumer);
            }
        }
    }

    /** For what every task of the card would make alike from all tasks of the parent run, so that only one reads those. */
    public Map<String, byte[]> shared(Entries entries) throws IOException {
        Optional<ParentState> parent = parent();
        return parent.isEmpty() || generation.card(card).tasks() == 1
                ? entries.make()
                : deployment.shared(
                        generation, card, parent.get().tasks(KeyGroups.ALL).size(), entries);
    }

    public String run() {
        return generation.run();
    }

    public Lineage lineage() {
        return generation.card(card).lineage();
    }

    public boolean isSource() {
        return generation.manifest().card(card).orElseThrow().role() == Manifest.Role.SOURCE;
    }

    public boolean isStateful() {
        return generation.manifest().card(card).orElseThrow().role() == Manifest.Role.STATEFUL;
    }

    /** Another card of the same run, if it has checkpoints. */
    public Optional<ParentState> sibling(String name) {
        return Optional.of(name)
                .filter(generation.cards()::containsKey)
                .map(known -> new ParentState(deployment, generation, known));
    }

    /** All cards of the same run that have checkpoints. */
    public List<ParentState> siblings() {
        return generation.cards().keySet().stream()
                .sorted()
                .map(name -> new ParentState(deployment, generation, name))
                .toList();
    }

    /** What a task has saved so far, or empty if it has not started. It may still run, so entries can be of different saves. */
    public Optional<Map<String, byte[]>> latest(int index) throws IOException {
        String partition = deployment.partition(generation, card, index);
        return PartitionVersion.of(deployment.store().version(partition)).hasCheckpoint()
                ? Optional.of(deployment.store().load(partition))
                : Optional.empty();
    }

    /** One entry of that. */
    public Optional<byte[]> latest(int index, String entry) throws IOException {
        return Optional.ofNullable(deployment
                .store()
                .read(deployment.partition(generation, card, index), List.of(entry))
                .get(entry));
    }

    /** The same card in the parent run, or empty if the card started without state. */
    public Optional<ParentState> parent() throws StateException {
        String predecessor = generation.card(card).predecessor();
        if (predecessor.isEmpty()) {
            return Optional.empty();
        }
        Generation parent = deployment
                .generation(generation.parent())
                .orElseThrow(
                        () -> new StateException("The state store no longer has the state of " + generation.parent()));
        return Optional.of(new ParentState(deployment, parent, predecessor));
    }

    /** If this run is a rollback, the same card in each run since the savepoint, latest first. Otherwise empty. */
    public List<ParentState> rolledBack() {
        List<ParentState> rolledBack = new ArrayList<>();
        Optional<Generation> earlier = deployment.generation(generation.previous());
        while (generation.mode() == Resumption.Mode.ROLL_BACK
                && earlier.isPresent()
                && !earlier.get().run().equals(generation.parent())) {
            String name = Carryover.between(earlier.get().manifest(), generation.manifest())
                    .predecessors()
                    .get(card);
            if (name != null) {
                rolledBack.add(new ParentState(deployment, earlier.get(), name));
            }
            // Follow the parent link: an earlier rollback already accounts for the runs that it undid.
            earlier = deployment.generation(earlier.get().parent());
        }
        return rolledBack;
    }

    /** The indexes of the tasks that own any of these key groups. */
    public List<Integer> tasks(KeyGroups groups) {
        int tasks = generation.card(card).tasks();
        return IntStream.rangeClosed(KeyGroups.owner(groups.from(), tasks), KeyGroups.owner(groups.to() - 1, tasks))
                .boxed()
                .toList();
    }

    public Part part(int index, KeyGroups groups) throws IOException {
        String partition = deployment.partition(generation, card, index);
        Optional<String> before = deployment.store().version(partition);
        PartitionVersion version = PartitionVersion.of(before);
        Optional<Map<String, byte[]>> entries =
                version.hasCheckpoint() ? Optional.of(deployment.store().load(partition)) : Optional.empty();
        if (!version.isSealed() || !deployment.store().version(partition).equals(before)) {
            throw lost();
        }
        return new Part(KeyGroups.ofTask(index, generation.card(card).tasks()).intersection(groups), entries, ids -> {
            Map<String, byte[]> segments = deployment.store().read(partition, ids);
            if (segments.size() < ids.size()) {
                throw lost();
            }
            return segments;
        });
    }

    private StateException lost() {
        return new StateException("The state store has lost the state of %s in %s".formatted(card, generation.run()));
    }
}
