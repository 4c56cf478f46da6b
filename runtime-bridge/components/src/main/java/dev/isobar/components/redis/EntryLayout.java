package dev.isobar.components.redis;

import dev.isobar.api.Format;
import dev.isobar.components.format.WantedFields;
import java.io.Serializable;
import java.util.List;

/** Where a stream's entries have a record's values. */
public sealed interface EntryLayout extends Serializable {
    List<String> names();

    /** Each value is a field of the entry. */
    record Flat(WantedFields wanted) implements EntryLayout {
        @Override
        public List<String> names() {
            return wanted.names();
        }
    }

    /** One field of the entry holds a message. */
    record Wrapped(String field, Format format) implements EntryLayout {
        @Override
        public List<String> names() {
            return format.names();
        }
    }
}
