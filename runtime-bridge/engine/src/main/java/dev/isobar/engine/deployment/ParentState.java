package dev.isobar.engine.deployment;

import dev.isobar.engine.state.KeyGroups;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** One card in one generation, for a task that starts from it. */
public final class ParentState {
    /**
     * The checkpoint of one task.
     *
     * @param groups those of its key groups that were asked for
     * @param entries empty for a task that never started
     */
    public record Part(KeyGroups groups, Optional<Map<String, byte[]>> entries) {}

    /** Takes the entries of one task, of which only these key groups are wanted. */
    public interface Heir {
        void take(Map<String, byte[]> entries, KeyGroups groups) throws IOException;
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
     * Hands over the state that this card started from, one task's at a time. Where an earlier task never started, what it
     * would have inherited stands in, and no entries where there was nothing.
     *
     * @param keyed false where the tasks' shares have nothing to do with key groups, so that all are needed
     */
    public void inherit(KeyGroups groups, boolean keyed, Heir heir) throws IOException {
        Optional<ParentState> parent = parent();
        if (parent.isEmpty()) {
            heir.take(Map.of(), groups);
            return;
        }
        for (int index : parent.get().tasks(groups)) {
            Part part = parent.get().part(index, groups);
            if (part.entries().isPresent()) {
                heir.take(part.entries().get(), part.groups());
            } else {
                parent.get().inherit(keyed ? part.groups() : groups, keyed, heir);
            }
        }
    }

    /** The card that it starts from. */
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

    /** After a rollback, this card in each run since the savepoint, the latest first. Otherwise none. */
    public List<ParentState> undone() {
        List<ParentState> undone = new ArrayList<>();
        Optional<Generation> earlier = deployment.generation(generation.previous());
        while (generation.mode() == Resumption.Mode.ROLL_BACK
                && earlier.isPresent()
                && !earlier.get().run().equals(generation.parent())) {
            String name = Carryover.between(earlier.get().manifest(), generation.manifest())
                    .predecessors()
                    .get(card);
            if (name != null) {
                undone.add(new ParentState(deployment, earlier.get(), name));
            }
            // An earlier rollback has taken over all that was written before it.
            earlier = deployment.generation(earlier.get().parent());
        }
        return undone;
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
            throw new StateException(
                    "The state store has lost the state of %s in %s".formatted(card, generation.run()));
        }
        return new Part(KeyGroups.ofTask(index, generation.card(card).tasks()).intersection(groups), entries);
    }
}
