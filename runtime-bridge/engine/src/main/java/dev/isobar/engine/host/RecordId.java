package dev.isobar.engine.host;

import dev.isobar.api.Origin;
import dev.isobar.engine.state.Hashes;
import dev.isobar.engine.state.KeyGroups;
import org.jspecify.annotations.Nullable;

/**
 * What tells a record from every other, and is the same on each replay of it, in any run that carries the state. It is the
 * last field of every built-in tuple.
 *
 * @param origin where the record that it came of was read, for messages
 * @param split a number for the card that started it and that card's split; 0 where it has no identity
 * @param branch tells apart the tuples that came of one record
 * @param result set once it has passed a stateful step
 */
public record RecordId(
        Origin origin,
        long split,
        long position,
        long branch,
        @Nullable Result result) {
    /**
     * What the last stateful step knows of a tuple that it made.
     *
     * @param keyGroup that of its key
     * @param fingerprint the same when that result is made again after a rollback, perhaps of another record
     * @param sequence a number for that step, as {@code split} is for a source
     * @param order rises with each of a key's results
     */
    public record Result(int keyGroup, long fingerprint, long sequence, long order) {}

    /** For a tuple of the user's code that no replay can be matched with. */
    public static RecordId unidentified(Origin origin) {
        return new RecordId(origin, 0, 0, 0, null);
    }

    public boolean isIdentified() {
        return split != 0;
    }

    /** The id of the {@code index}th tuple that was made of this one. */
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
                                result.order));
    }

    /** The same for one of several. An only child keeps the id, so that a card can be added while records are under way. */
    public RecordId child(int index, int siblings) {
        return siblings == 1 ? this : child(index);
    }

    public RecordId withResult(Result made) {
        return new RecordId(origin, split, position, branch, made);
    }

    /** The id in 64 bits. */
    public long hash() {
        return Hashes.combine(Hashes.combine(split, position), branch);
    }

    /** As {@link #hash}, but the same in a run that has started fresh. */
    public long fingerprint() {
        return result != null
                ? result.fingerprint
                : Hashes.combine(Hashes.combine(Hashes.of(origin.source()), origin.line()), branch);
    }

    /** The results of one key share a group, and so stay in order. */
    public int keyGroup() {
        return result != null ? result.keyGroup : KeyGroups.ofHash(fingerprint());
    }

    /** Records of one sequence have an {@link #order}. Those of different ones have none. */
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
