package dev.isobar.model.declaration;

import java.util.List;
import java.util.Optional;

/**
 * What a named connection to one sort of database or broker holds. Cards whose services have the same id can share one.
 *
 * @param id its spelling in a file
 * @param properties those of a card that the connection sets in its place, led by the address. A card's rows of a table add to the connection's
 */
public record ConnectionType(String id, List<Property> properties) {
    /** The property by which a card chooses a connection. */
    public static final Property CHOICE = Property.optional(
            "connection",
            "Connection",
            Property.Kind.TEXT,
            "A named connection of the project, which a cluster's profile can override.");

    public ConnectionType {
        properties = List.copyOf(properties);
    }

    public Property address() {
        return properties.get(0);
    }

    public Optional<Property> property(String key) {
        return properties.stream()
                .filter(property -> property.key().equals(key))
                .findFirst();
    }
}
