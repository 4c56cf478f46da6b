package dev.isobar.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Durable storage for checkpoints. A store holds named partitions, each with a version and a map of entries. Its one write,
 * {@link Connection#replace}, is an atomic compare-and-set, on which the engine builds fencing, savepoints and rescaling.
 *
 * <p>A partition's name has up to 400 characters from A-Z, a-z, 0-9, dot, _ and -. A version and an entry's id have 1 to 64
 * ASCII characters.
 */
public interface StateStore extends Serializable {
    /** Starts the id of each bulk entry. Those are read a few at a time, since together they may not fit in memory. */
    String BULK = "@";

    /** Returns a connection, which may put off contacting the store until its first use. */
    Connection connect(Secrets secrets) throws IOException;

    /** Used by one thread at a time. The engine keeps using it after a failure, so it must reconnect by itself. */
    interface Connection extends Closeable {
        /** The partition's version, or empty if the partition does not exist. */
        Optional<String> version(String partition) throws IOException;

        /**
         * The partition's entries by id, but for the bulk ones, or none if it does not exist. Need not be atomic: the caller checks afterwards
         * that the version has not changed.
         */
        Map<String, byte[]> load(String partition) throws IOException;

        /** Those of these entries that exist. */
        Map<String, byte[]> read(String partition, List<String> ids) throws IOException;

        /**
         * Atomically applies the changes and sets the version to {@code next}, if the current version is {@code expected}.
         * Otherwise changes nothing.
         *
         * @param expected empty to create a partition that must not exist yet
         * @return whether the version is now {@code next}. So repeating a call whose reply was lost returns true
         */
        boolean replace(String partition, Optional<String> expected, String next, Changes changes) throws IOException;

        /** Removes the partition if it exists. */
        void delete(String partition) throws IOException;
    }

    /** Entries to write and ids to remove. No id is in both. */
    record Changes(Map<String, byte[]> written, Set<String> removed) {
        public static final Changes NONE = new Changes(Map.of(), Set.of());

        public boolean isEmpty() {
            return written.isEmpty() && removed.isEmpty();
        }
    }
}
