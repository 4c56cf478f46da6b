package dev.isobar.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import org.jspecify.annotations.Nullable;

/**
 * Reads records from an external system.
 *
 * <p>An input consists of splits, such as the partitions of a Kafka topic. Each record has a position in its split.
 * Positions rise from one record to the next and may have gaps. A record must have the same position each time it is read,
 * because the engine recognises replays by split and position.
 */
@PublicApi
public interface Source extends Serializable {
    /** The split name to use for an input that has a single split. */
    String ONLY_SPLIT = "";

    /** How a source identifies its records, which decides whether they survive a crash. */
    enum Positions {
        /** Records cannot be read again, so the engine numbers them itself. A crash loses those that are not acked. */
        NONE,

        /**
         * All records are in {@link #ONLY_SPLIT}, numbered from 0. Each task reads a share. For dead letters to be
         * judged rightly, that is the positions that leave its {@link Task#index} when divided by {@link Task#count}.
         */
        NUMBERED,

        /** Each split is read by one task, which declares the split with {@link Splits} before returning its records. */
        SPLITS
    }

    List<String> fields();

    Positions positions();

    /** A limit on records per second, for all tasks together. */
    default OptionalDouble rate() {
        return OptionalDouble.empty();
    }

    /**
     * How many times a record that fails or times out is replayed before it is rejected. Unlimited by default, so that an
     * outage loses nothing.
     */
    default int maxReplays() {
        return Integer.MAX_VALUE;
    }

    /** Entries for the spout's config in Storm. Whoever can see the topology can read them, so they must hold no secret. */
    default Map<String, String> spoutConfig() {
        return Map.of();
    }

    /** Opens this task's part of the input. After a failure the engine reports the error and calls this again. */
    Records open(Task task, Start start) throws IOException;

    /** Opens the input for a preview, which reads only its first records. Override it if {@link #open} is slow to start. */
    default Records preview(Task task) throws IOException {
        return open(task, Start.CLEAN);
    }

    /**
     * Decodes once more what this card, perhaps in an earlier build, gave as {@link Bad}, so that it can be re-driven. It may
     * block, and runs in another task than those that read.
     *
     * @param records each with its origin, reason and text, and no split or position
     * @return for each, in their order: {@link Good}, {@link Bad} with what is wrong now, or {@link Loss} if it cannot be
     *     tried
     */
    default List<Item> decodeAgain(Task task, List<Bad> records) throws IOException {
        throw new IOException("this kind of source cannot decode a record again");
    }

    /**
     * Where to resume reading. The engine skips records before their split's offset, so a source may start earlier.
     *
     * @param offsets the saved offset of each split that any task has read, by split name; empty at a clean start
     * @param reread whether a split with no offset must be read from its beginning, ignoring a consumer group's offset
     * @param stored whether the engine checkpoints offsets. If not, the source or its service must keep what
     *     {@link Records#commit} is told
     */
    record Start(Map<String, Offset> offsets, boolean reread, boolean stored) {
        public static final Start CLEAN = new Start(Map.of(), false);

        /** Assumes that offsets are checkpointed only if some are given. */
        public Start(Map<String, Offset> offsets, boolean reread) {
            this(offsets, reread, !offsets.isEmpty());
        }

        /** The offset of {@link Source#ONLY_SPLIT}, or position 0 if it has none. */
        public Offset only() {
            return offsets.getOrDefault(ONLY_SPLIT, new Offset(0, ""));
        }
    }

    /**
     * A place in a split from which reading can resume.
     *
     * @param position all records with a lower position are done
     * @param cursor any further text that the source needs to find this place again, or to notice that the input has
     *     changed. On a restart it gets back the last cursor that it declared at or before the position
     */
    record Offset(long position, String cursor) {}

    /**
     * How far a split has been read.
     *
     * @param next the offset after the records returned so far
     * @param caughtUp whether no record is waiting to be read. Windows wait indefinitely for a split that is behind
     */
    record Split(String name, Offset next, boolean caughtUp) {}

    /**
     * The input from a split's acked position to its end. A split that spans several files can have one for each.
     *
     * @param name what users call the partition or file. Of tasks that give the same name, the greatest lag is shown
     */
    record Lag(String split, String name, long amount, Unit unit) {
        /** What the amount counts. */
        public enum Unit {
            RECORDS,
            BYTES
        }
    }

    /** An open source. The engine calls it from the spout's thread, which also handles acks, so it must not block. */
    interface Records extends Closeable {
        /** The next record or status, {@link Idle} if there is none yet, or empty at the end of the input. */
        Optional<Item> next() throws IOException;

        /**
         * Says that all records of the split before this position are acked and that the offset is checkpointed. May be
         * called from another thread than {@link #next}. A preview never calls it.
         */
        default void commit(String split, long position) {}

        /**
         * Says that the record with this origin is acked, or is kept as a dead letter. Only for a source with
         * {@link Positions#NONE}, which can then confirm the record to its sender. A preview never calls it.
         */
        default void acked(Origin origin) {}

        /**
         * How much input is not done yet, for each partition or file; nothing if the source cannot tell. Unlike the other methods
         * it may block: the engine calls it about once a second, on a thread that does nothing else.
         *
         * @param acked for each split of this task, the position before which all records are acked
         */
        default List<Lag> lag(Map<String, Long> acked) throws IOException {
            return List.of();
        }
    }

    /** What {@link Records#next} returns: a record ({@link Good} or {@link Bad}), or a status of the input. */
    sealed interface Item {}

    /** A record that was read. The list of values must be mutable, and belongs to the engine from then on. */
    record Good(Origin origin, String split, long position, List<@Nullable Object> values) implements Item {
        /** For a source with {@link Positions#NONE}. */
        public Good(Origin origin, List<@Nullable Object> values) {
            this(origin, ONLY_SPLIT, 0, values);
        }

        public Good at(String newSplit, long newPosition) {
            return new Good(origin, newSplit, newPosition, values);
        }
    }

    /** A record that could not be parsed. It becomes a dead letter with this reason and the record's raw text. */
    record Bad(Origin origin, String split, long position, String reason, String text) implements Item {
        /** For a source with {@link Positions#NONE}. */
        public Bad(Origin origin, String reason, String text) {
            this(origin, ONLY_SPLIT, 0, reason, text);
        }

        public Bad at(String newSplit, long newPosition) {
            return new Bad(origin, newSplit, newPosition, reason, text);
        }
    }

    /**
     * Declares all the splits that this task now reads, which may be none. A {@link Positions#SPLITS} source returns this
     * before any record, and again whenever a split is added, falls behind or catches up. A {@link Positions#NUMBERED}
     * source may return it to declare a cursor, and must then say when it has caught up as well.
     */
    record Splits(List<Split> splits) implements Item {}

    /** No record is available right now. */
    record Idle() implements Item {}

    /** The source's service is down. Return this once for each outage, and keep retrying. Windows wait meanwhile. */
    record Outage(Exception failure) implements Item {}

    /** Records are lost for good, as when retention has deleted them unread. The engine reports an error and reads on. */
    record Loss(String message) implements Item {}
}
