package dev.isobar.engine.deployment;

import dev.isobar.api.Notes;
import dev.isobar.api.StateStore;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongSupplier;
import org.apache.storm.task.TopologyContext;

/** One task's partition of the store. Taking it over stops the process that had it before from saving. */
public final class Checkpoints {
    private static final long NOTE_EVERY_MILLIS = 5_000;
    private static final int BYTES_PER_COPY = 4 << 20;

    /** Makes the first checkpoint of a task, from those of the run before. */
    public interface Inheritance {
        Map<String, byte[]> from(ParentState card) throws IOException;
    }

    /**
     * What a task has from its worker.
     *
     * @param notes outside the store, so that they can tell when it has lost writes
     */
    public record Worker(Notes notes, LongSupplier millis, LongSupplier random) {}

    private final Deployment deployment;
    private final StateStore.Connection store;
    private final Worker worker;
    private final String card;
    private final String noteName;
    private final Generation generation;
    private final ParentState self;
    private final String partition;
    private final Queue<StateStore.Changes> unsaved = new ArrayDeque<>();
    private PartitionVersion version = new PartitionVersion(0, "");
    private long notedAt;

    private Checkpoints(Deployment deployment, Generation generation, TopologyContext context, Worker worker) {
        this.deployment = deployment;
        this.store = deployment.store();
        this.worker = worker;
        this.card = context.getThisComponentId();
        this.noteName = noteName(context);
        this.generation = generation;
        this.self = new ParentState(deployment, generation, card);
        this.partition = deployment.partition(generation, card, context.getThisTaskIndex());
    }

    /** Finds this run's generation, which the first task to ask adds. */
    public static Checkpoints find(StateStore.Connection store, TopologyContext context, Worker worker)
            throws IOException {
        String run = context.getStormId();
        // Read first: another process with this task may yet add the generation, and note a checkpoint of it.
        boolean noted = worker.notes().read(noteName(context)).isPresent();
        while (true) {
            Deployment deployment = Deployment.read(store, context.getConf());
            Generation latest = deployment.latest().orElse(null);
            if (latest != null && latest.run().equals(run)) {
                return new Checkpoints(deployment, latest, context, worker);
            }
            if (latest != null && Generation.SUBMIT_ORDER.compare(latest.run(), run) >= 0) {
                throw replacedBy(latest);
            }
            if (noted) {
                throw lostWrites(context.getThisComponentId());
            }
            deployment.add(
                    new ResumptionPlanner(deployment, context, Resumption.in(context.getConf())).next(),
                    Long.toHexString(worker.random().getAsLong()));
        }
    }

    private static String noteName(TopologyContext context) {
        return "checkpoint " + context.getThisTaskId();
    }

    private static StateException replacedBy(Generation later) {
        return new StateException("This run has been replaced by " + later.run() + ", which has its state now");
    }

    /** Later runs delete this one's partitions, seal and all, so a missing one proves nothing until this has been asked. */
    private void requireLatest() throws IOException {
        Generation latest = deployment.readAgain().latest().orElse(generation);
        if (Generation.SUBMIT_ORDER.compare(latest.run(), generation.run()) > 0) {
            throw replacedBy(latest);
        }
    }

    private static StateException lostWrites(String card) {
        return new StateException("The state store has lost checkpoints of " + card
                + ": it was emptied, or restored from an older copy. Bring its data back, or submit with --fresh");
    }

    public Lineage lineage() {
        return generation.card(card).lineage();
    }

    /** Whether this run is only to close the windows. */
    public boolean flushes() {
        return generation.mode() == Resumption.Mode.FLUSH;
    }

    /** Whether this run has replaced another, to which it may be rolled back. */
    public boolean hasSavepoint() {
        return !generation.previous().isEmpty();
    }

    /** Unique to this task of this run, among all that share the store. */
    public String name() {
        return partition;
    }

    /** The entry by which a source's task says that it leaves nothing to carry. */
    public static String finishedEntry() {
        return Deployment.FINISHED;
    }

    /** Takes the partition over, and returns its last checkpoint. */
    public Map<String, byte[]> takeOver(Inheritance inheritance) throws IOException {
        String holder = Long.toHexString(worker.random().getAsLong());
        // Read first: a process that is being replaced may yet note a later checkpoint than the one found here.
        long noted = worker.notes().read(noteName).map(Long::parseLong).orElse(0L);
        Optional<String> found;
        do {
            found = store.version(partition);
            if (PartitionVersion.of(found).isSealed()) {
                throw takenOver();
            }
            version = new PartitionVersion(PartitionVersion.of(found).checkpoint(), holder);
            if (version.checkpoint() < noted) {
                requireLatest();
                throw lostWrites(card);
            }
        } while (!store.replace(partition, found, version.text(), StateStore.Changes.NONE));
        if (!version.hasCheckpoint()) {
            requireLatest();
            return copy(inherited(inheritance));
        }
        Map<String, byte[]> entries = store.load(partition);
        verify();
        return entries;
    }

    private Map<String, byte[]> inherited(Inheritance inheritance) throws IOException {
        try {
            return inheritance.from(self);
        } catch (StateException missing) {
            requireLatest();
            throw missing;
        }
    }

    /** In pieces. It counts as a checkpoint only once all are there. */
    private Map<String, byte[]> copy(Map<String, byte[]> entries) throws IOException {
        Set<String> leftOver = new HashSet<>(store.load(partition).keySet());
        leftOver.removeAll(entries.keySet());
        Map<String, byte[]> piece = new HashMap<>();
        long bytes = 0;
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            piece.put(entry.getKey(), entry.getValue());
            bytes += entry.getValue().length;
            if (bytes >= BYTES_PER_COPY) {
                replace(
                        new PartitionVersion(0, Long.toHexString(worker.random().getAsLong())),
                        new StateStore.Changes(piece, Set.of()));
                piece = new HashMap<>();
                bytes = 0;
            }
        }
        replace(new PartitionVersion(1, version.holder()), new StateStore.Changes(piece, leftOver));
        note();
        return entries;
    }

    /** Fails unless the partition is still this process's. A save that failed may have changed its version, so that is finished first. */
    public void verify() throws IOException {
        save(StateStore.Changes.NONE);
        if (!store.version(partition).equals(Optional.of(version.text()))) {
            throw takenOver();
        }
    }

    /** Saves the changes, after any that an earlier call could not. Those are sent again exactly as they were. */
    public void save(StateStore.Changes changes) throws IOException {
        if (!changes.isEmpty()) {
            unsaved.add(changes);
        }
        while (!unsaved.isEmpty()) {
            replace(new PartitionVersion(version.checkpoint() + 1, version.holder()), unsaved.element());
            unsaved.remove();
            if (Math.abs(worker.millis().getAsLong() - notedAt) >= NOTE_EVERY_MILLIS) {
                note();
            }
        }
    }

    private void replace(PartitionVersion next, StateStore.Changes changes) throws IOException {
        if (!store.replace(partition, Optional.of(version.text()), next.text(), changes)) {
            if (PartitionVersion.of(store.version(partition)).checkpoint() >= version.checkpoint()) {
                throw takenOver();
            }
            requireLatest();
            throw lostWrites(card);
        }
        version = next;
    }

    private void note() throws IOException {
        notedAt = worker.millis().getAsLong();
        worker.notes().write(noteName, String.valueOf(version.checkpoint()));
    }

    private StateException takenOver() {
        return new StateException("The state of " + card + " has been taken over by another worker, or by a later run");
    }
}
