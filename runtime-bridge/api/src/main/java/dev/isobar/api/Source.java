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
 * Where records come from. An input is made of splits, such as a topic's partitions. Each record has a position in its
 * split, which rises from one record to the next, may leave gaps, and is the same whenever the record is read again.
 */
public interface Source extends Serializable {
    /** The name of the only split of a source that has no others. */
    String ONLY_SPLIT = "";

    /** How a source's records are told apart, which decides what a crash costs. */
    enum Positions {
        /** They cannot be read again, so the host numbers them. A crash loses those that are not acked. */
        NONE,

        /** One sequence in {@link #ONLY_SPLIT}, from 0 up, of which each task reads a part that its index and count decide. */
        NUMBERED,

        /** Each split is read by one task, which declares it with {@link Splits} before any of its records. */
        SPLITS
    }

    List<String> fields();

    Positions positions();

    /** The most records a second, over all tasks together. */
    default OptionalDouble rate() {
        return OptionalDouble.empty();
    }

    /** How often a record that fails or times out is sent again before it is rejected. An outage must lose none. */
    default int maxReplays() {
        return Integer.MAX_VALUE;
    }

    /** Opens the part of the input that belongs to this task. After a failure the host reports it and tries again. */
    Records open(Task task, Start start) throws IOException;

    /**
     * Where to go on reading. The host passes over any record before its split's offset, so a source may start earlier.
     *
     * @param offsets of every split that any task has read, by its name; none at a clean start
     * @param reread whether a split with no offset is to be read from its beginning, whatever the service remembers
     * @param stored whether the host saves offsets. If not, the source or its service must remember what is committed
     */
    record Start(Map<String, Offset> offsets, boolean reread, boolean stored) {
        public static final Start CLEAN = new Start(Map.of(), false);

        /** Only the offsets tell that there is a store. */
        public Start(Map<String, Offset> offsets, boolean reread) {
            this(offsets, reread, !offsets.isEmpty());
        }

        /** Where a {@link Positions#NUMBERED} source goes on. */
        public Offset only() {
            return offsets.getOrDefault(ONLY_SPLIT, new Offset(0, ""));
        }
    }

    /**
     * A place in a split.
     *
     * @param position every record with a lower one is behind
     * @param cursor whatever else the source needs to find that place again or to notice that the input has changed. It
     *     gets back the last one that it declared at or before the position
     */
    record Offset(long position, String cursor) {}

    /**
     * How far a split has been read.
     *
     * @param next after the records that were handed over before
     * @param caughtUp whether no record is waiting. Windows wait for a split that is behind, however long it takes
     */
    record Split(String name, Offset next, boolean caughtUp) {}

    /** An open source. Its host calls it from the thread that also handles acks, so it must not wait. */
    interface Records extends Closeable {
        /** Empty at the end of the input. */
        Optional<Item> next() throws IOException;

        /**
         * All records of the split before this position are done, and the checkpoint knows. A preview never calls this.
         * It may come from another thread than {@link #next}.
         */
        default void commit(String split, long position) {}
    }

    /** One record, whether or not it could be read, or news of the input. */
    sealed interface Item {}

    /** The list of values is then the host's to change. */
    record Good(Origin origin, String split, long position, List<@Nullable Object> values) implements Item {
        /** One of a source with no positions. */
        public Good(Origin origin, List<@Nullable Object> values) {
            this(origin, ONLY_SPLIT, 0, values);
        }

        public Good at(String newSplit, long newPosition) {
            return new Good(origin, newSplit, newPosition, values);
        }
    }

    /** It becomes a dead letter. */
    record Bad(Origin origin, String split, long position, String reason, String text) implements Item {
        /** One of a source with no positions. */
        public Bad(Origin origin, String reason, String text) {
            this(origin, ONLY_SPLIT, 0, reason, text);
        }

        public Bad at(String newSplit, long newPosition) {
            return new Bad(origin, newSplit, newPosition, reason, text);
        }
    }

    /**
     * All the splits that this task reads now, which may be none. A source with {@link Positions#SPLITS} says so first,
     * and again whenever one is added, falls behind or catches up. A {@link Positions#NUMBERED} one may, to declare a cursor.
     */
    record Splits(List<Split> splits) implements Item {}

    /** No record has arrived yet. */
    record Idle() implements Item {}

    /** The source's service has gone away. It says so once, and goes on trying. Windows wait meanwhile. */
    record Outage(Exception failure) implements Item {}

    /** Records are gone for good, as when retention has overtaken an offset. It is reported as an error, and reading goes on. */
    record Loss(String message) implements Item {}
}
