package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.components.probe.TracedId;
import dev.isobar.components.probe.protocol.SplitKind;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import org.jspecify.annotations.Nullable;

/**
 * Identifies a record. The id is the same on every replay, and in every later run that carries the state over. It is the
 * last field of every built-in tuple.
 *
 * @param origin where the source record was read, for error messages
 * @param split a hash of the originating card's lineage and the split's name; 0 for a record with no identity
 * @param branch tells apart the tuples derived from one source record
 * @param result set once the record has passed a stateful step
 * @param trace names the record to the probe if it is sampled, and is otherwise 0. It is no part of the identity
 * @param redrive set for a record that {@link #isRedriven}
 */
public record RecordId(
        Origin origin,
        long split,
        long position,
        long branch,
        @Nullable Result result,
        long trace,
        @Nullable Redrive redrive)
        implements TracedId {
    /** An id of a record that is not sampled. */
    public RecordId(Origin origin, long split, long position, long branch, @Nullable Result result) {
        this(origin, split, position, branch, result, 0, null);
    }

    /**
     * What goes with a dead letter that is sent through again.
     *
     * @param firstPlace the {@link RecordId#firstPlace} of the letter's record
     * @param overwrites whether the user has let it replace a row of an upsert sink
     */
    public record Redrive(long firstPlace, boolean overwrites) {}

    /**
     * What the last stateful step recorded about a result that it emitted.
     *
     * @param keyGroup the key group of the result's key
     * @param fingerprint the same when the result is computed again after a rollback, even from another input record
     * @param sequence identifies the step, as {@code split} identifies a source's split
     * @param order rises with each result of a key
     */
    public record Result(int keyGroup, long fingerprint, long sequence, long order) {
        public Result inSequence(long other) {
            return new Result(keyGroup, fingerprint, other, order);
        }
    }

    /** An id for a tuple from raw Storm code, whose replays cannot be recognised. */
    public static RecordId unidentified(Origin origin) {
        return new RecordId(origin, 0, 0, 0, null);
    }

    public boolean isIdentified() {
        return split != 0;
    }

    /** Whether it is, or comes from, a dead letter that is sent through again. */
    public boolean isRedriven() {
        return SplitKind.REDRIVE.has(split);
    }

    /** Whether it is re-driven and no stateful step has made a new result of it, so that later records may have overtaken it. */
    public boolean isOrderedAsRedriven() {
        return SplitKind.REDRIVE.has(sequence());
    }

    /** The id of the tuple with this index among those derived from this record. */
    public RecordId child(long index) {
        return new RecordId(
                origin,
                split,
                position,
                Hashes.combine(branch, index),
                result == null
                        ? null
                        : new Result(
                                result.keyGroup,
                                Hashes.combine(result.fingerprint, index),
                                result.sequence,
                                result.order),
                trace,
                redrive);
    }

    /**
     * Like {@link #child(long)}, but a single output keeps its input's id, so that a card can be added while records are in
     * flight.
     */
    public RecordId child(int index, int siblings) {
        return siblings == 1 ? this : child(index);
    }

    /** Mixes the salt into the branch, unless it is 0. */
    public RecordId salted(long salt) {
        return salt == 0 ? this : child(salt);
    }

    public RecordId withResult(Result made) {
        return new RecordId(origin, split, position, branch, made, trace, redrive);
    }

    /** Marks a record that starts here as sampled. */
    public RecordId sampled() {
        return new RecordId(origin, split, position, branch, result, hash(), redrive);
    }

    /** A 64-bit hash of the id. */
    @Override
    public long hash() {
        return Hashes.combine(Hashes.combine(split, position), branch);
    }

    /** A hash of the split and position at which the record was first read, however often it has been re-driven since. */
    public long firstPlace() {
        return redrive != null ? redrive.firstPlace : Hashes.combine(split, position);
    }

    /** Like {@link #hash}, but independent of the run, so that it is the same after a fresh start. */
    public long fingerprint() {
        return result != null
                ? result.fingerprint
                : Hashes.combine(Hashes.combine(Hashes.of(origin.source()), origin.line()), branch);
    }

    /** All results of one key share a key group, so they go to one task and stay in order. */
    public int keyGroup() {
        return result != null ? result.keyGroup : KeyGroups.ofHash(fingerprint());
    }

    /** Records can be compared by {@link #order} only within one sequence. */
    public long sequence() {
        return result != null ? result.sequence : split;
    }

    public long order() {
        return result != null ? result.order : position;
    }

    @Override
    public String toString() {
        return origin.toString();
    }
}
