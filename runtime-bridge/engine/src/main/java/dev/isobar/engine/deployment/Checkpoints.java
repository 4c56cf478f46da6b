package dev.isobar.engine.deployment;

import dev.isobar.api.Notes;
import dev.isobar.api.StateStore;
import dev.isobar.engine.state.State;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;
import org.apache.storm.task.TopologyContext;

/**
 * One task's partition of the store. Each save is a compare-and-set on a {@link PartitionVersion}, which is what fences off
 * old writers.
 *
 * <p>The failure cases:
 *
 * <ul>
 *   <li>The task restarts while its old worker still runs: {@link #takeOver} changes the version, so the old worker's next
 *       save fails.
 *   <li>A later run has started: it has sealed the partition, so saves and takeovers fail.
 *   <li>A save's reply is lost: the save is repeated with the same version, which the store recognises.
 *   <li>A crash while inheriting: the partition has no checkpoint yet, so the copy starts again.
 *   <li>The store was emptied or restored from a backup: its checkpoint number is lower than the one in memory or in the
 *       worker's note, and the task refuses to go on.
 * </ul>
 */
public final class Checkpoints {
    /** The id of the entry that a source task saves once its input has ended and all its results are written. */
    public static final String FINISHED = State.UNTABLED + "finished";

    private static final long NOTE_EVERY_MILLIS = 5_000;
    private static final int BYTES_PER_COPY = 4 << 20;

    /** Builds a task's first checkpoint from those of the parent run. */
    public interface Inheritance {
        Map<String, byte[]> from(ParentState card) throws IOException;
    }

    /**
     * What a task needs from its worker.
     *
     * @param notes hold the checkpoint number outside the store, to detect that the store has lost writes
     * @param pause sleeps for so many milliseconds
     */
    public record Worker(Notes notes, LongSupplier millis, LongSupplier random, LongConsumer pause) {
        String randomName() {
            return Long.toHexString(random.getAsLong());
        }
    }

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

    /** Finds this run's generation. The first task to ask creates it. */
    public static Checkpoints find(StateStore.Connection store, TopologyContext context, Worker worker)
            throws IOException {
        String run = context.getStormId();
        // Read the note before the store: another process with this task could create the
        // generation and write a note in between, which would look like lost writes.
        boolean noted = worker.notes().read(noteName(context)).isPresent();
        while (true) {
            Deployment deployment = Deployment.read(store, worker, context.getConf());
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
            deployment.add(new ResumptionPlanner(deployment, context, Resumption.in(context.getConf())).next());
        }
    }

    private static String noteName(TopologyContext context) {
        return "checkpoint " + context.getThisTaskId();
    }

    private static StateException replacedBy(Generation later) {
        return new StateException("This run has been replaced by " + later.run() + ", which has its state now");
    }

    /**
     * Fails if a later run has replaced this one. Later runs delete old partitions, so check this before blaming the store
     * for a missing one.
     */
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

    /** This card in this run, from which the other cards' checkpoints can be read. */
    public ParentState card() {
        return self;
    }

    /** Whether this run only closes the windows, and reads no input. */
    public boolean flushes() {
        return generation.mode() == Resumption.Mode.FLUSH;
    }

    /** Whether this run has replaced another, to which it may be rolled back. */
    public boolean hasSavepoint() {
        return !generation.previous().isEmpty();
    }

    /** A name unique to this task of this run, among all topologies that share the store. */
    public String name() {
        return partition;
    }

    /** Takes the partition over, fencing off its previous holder, and returns its last checkpoint. */
    public Map<String, byte[]> takeOver(Inheritance inheritance) throws IOException {
        String holder = worker.randomName();
        // Read the note before the store: the previous holder could save and note a later
        // checkpoint in between, which would look like lost writes.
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

    /** Writes the inherited entries in pieces. The checkpoint number stays 0 until the last piece is written. */
    private Map<String, byte[]> copy(Map<String, byte[]> entries) throws IOException {
        Set<String> leftOver = new HashSet<>(store.load(partition).keySet());
        leftOver.removeAll(entries.keySet());
        Map<String, byte[]> piece = new HashMap<>();
        long bytes = 0;
        for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
            piece.put(entry.getKey(), entry.getValue());
            bytes += entry.getValue().length;
            if (bytes >= BYTES_PER_COPY) {
                replace(new PartitionVersion(0, worker.randomName()), new StateStore.Changes(piece, Set.of()));
                piece = new HashMap<>();
                bytes = 0;
            }
        }
        replace(new PartitionVersion(1, version.holder()), new StateStore.Changes(piece, leftOver));
        note();
        return entries;
    }

    /** Reads bulk entries of the checkpoint that {@link #takeOver} has returned. */
    public Map<String, byte[]> readSegments(List<String> ids) throws IOException {
        Map<String, byte[]> segments = store.read(partition, ids);
        if (segments.size() < ids.size()) {
            verify();
            throw lostWrites(card);
        }
        return segments;
    }

    /** For an {@link Inheritance}: writes a bulk entry ahead of the entries that it returns. */
    public void writeSegment(String id, byte[] segment) throws IOException {
        replace(new PartitionVersion(0, worker.randomName()), new StateStore.Changes(Map.of(id, segment), Set.of()));
    }

    /**
     * Fails unless this process still holds the partition. Finishes any failed save first, because that may have changed
     * the version.
     */
    public void verify() throws IOException {
        save(StateStore.Changes.NONE);
        if (!store.version(partition).equals(Optional.of(version.text()))) {
            throw takenOver();
        }
    }

    /** Saves the changes as the next checkpoint. Changes whose save failed earlier are sent first, exactly as before. */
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
