package dev.isobar.model.catalog;

import dev.isobar.api.Source;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.Property;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a library says about how one of its types behaves.
 *
 * @param positions of a source
 * @param upsertKey the property that picks the fields by which a sink's row replaces an earlier one
 * @param state the properties that cannot change without losing the card's checkpoints
 */
public record LibraryTraits(
        Set<Flag> flags,
        Source.Positions positions,
        Optional<Property> upsertKey,
        List<Property> state,
        Optional<Caveat> caveat) {
    public enum Flag {
        /** It reads or writes messages in a format that the user chooses. */
        FORMAT,
        /** It runs in one task. */
        SINGLE,
        /** A source whose input ends. */
        FINITE,
        /** A source that acknowledges records to their sender, who sends the others again as new records. */
        CONFIRMS,
        /** A keyed step that can go by event time, and so set timers. */
        EVENT_TIME,
        /** A sink that opens a {@code TransactionalWriter}. */
        TRANSACTIONAL,
        /** A sink that must get a key's updates in their order. */
        ORDERED
    }

    public LibraryTraits {
        flags = Set.copyOf(flags);
        state = List.copyOf(state);
    }

    boolean has(Flag flag) {
        return flags.contains(flag);
    }
}
