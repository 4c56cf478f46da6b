package dev.isobar.api;

import java.io.Closeable;
import java.io.IOException;
import java.io.Serializable;
import java.util.Map;
import java.util.Set;

/** Where checkpoints are kept. Each task of a run has entries of its own. */
public interface Store extends Serializable {
    /** Takes the task's entries over from any earlier holder. */
    Entries open(Task task) throws IOException;

    /** One task's entries. After a failure, the same call may be tried again. */
    interface Entries extends Closeable {
        Map<String, byte[]> load() throws IOException;

        /** Makes all of the changes, or none. */
        void save(Changes changes) throws IOException;
    }

    record Changes(Map<String, byte[]> written, Set<String> removed) {
        public boolean isEmpty() {
            return written.isEmpty() && removed.isEmpty();
        }
    }

    /** The entries are no longer this holder's, so trying again cannot help. */
    final class LostException extends IOException {
        private static final long serialVersionUID = 1;

        public LostException(Task task) {
            super("The checkpoint of " + task.component()
                    + " was taken over by another worker, or deleted from its store");
        }
    }
}
