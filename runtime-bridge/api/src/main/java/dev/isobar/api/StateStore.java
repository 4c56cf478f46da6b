package dev.isobar.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Where checkpoints are kept: named partitions, each with a version and with entries that change together with it.
 * Fencing, savepoints and rescaling are the engine's, and rest on {@link Connection#replace} alone.
 *
 * <p>A partition's name has up to 400 of A-Z, a-z, 0-9, dots, _ and -. A version and an entry's id have up to 64 ASCII
 * characters, and are never empty.
 */
public interface StateStore extends Serializable {
    /** It need not contact anything yet. */
    Connection connect(Secrets secrets) throws IOException;

    /** For one thread at a time. After a failure it is used again, and then connects anew. */
    interface Connection extends Closeable {
        /** Empty where there is no such partition. */
        Optional<String> version(String partition) throws IOException;

        /** No entries where there is no such partition. The caller checks that the version has not changed meanwhile. */
        Map<String, byte[]> load(String partition) throws IOException;

        /**
         * Makes all the changes and sets the version, if the version is the expected one, which is empty for a partition
         * that must not exist yet. Otherwise it changes nothing.
         *
         * @return whether the version is now {@code next}, as it also is when a call that seemed to fail is repeated
         */
        boolean replace(String partition, Optional<String> expected, String next, Changes changes) throws IOException;

        /** Removes a partition, if there is one. */
        void delete(String partition) throws IOException;
    }

    /** No id is in both. */
    record Changes(Map<String, byte[]> written, Set<String> removed) {
        public static final Changes NONE = new Changes(Map.of(), Set.of());

        public boolean isEmpty() {
            return written.isEmpty() && removed.isEmpty();
        }
    }
}
