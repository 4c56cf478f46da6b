package dev.isobar.model.declaration;

import java.util.Map;

/**
 * The part of a {@link ComponentType}'s declaration that keeps a card at the same data when a field is renamed. Expressions,
 * properties that pick input fields, and the tables of {@link FieldReading} follow by themselves.
 */
public interface RenameRules {
    /** The properties to change when a field of its input is renamed. Those that pick it have the new name already. */
    default Map<Property, Value> afterInputRename(FieldRename rename, Values written) {
        return Map.of();
    }

    /** The properties to change when a field that the property {@code list} names is renamed. */
    default Map<Property, Value> afterOwnRename(Property list, FieldRename rename, Values written) {
        return Map.of();
    }

    /** Whether its job is to choose names, so that the sinks after it are meant to write under a new one. */
    default boolean choosesNames() {
        return false;
    }

    /** Whether code that Isobar does not know reads the fields in {@code list}, and so may go by their names. */
    default boolean readsInItsOwnWay(Property list) {
        return false;
    }

    /** Whether a sink goes on writing a renamed field under its old name. */
    default boolean keepsWrittenNames() {
        return false;
    }
}
