package dev.isobar.model.catalog.connectors;

import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.MavenArtifact;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;

/**
 * The declaration of one message format. Once it is listed in {@link FormatTypes}, every source and sink of messages
 * offers it, and shows its properties while it is chosen. Formats may share a property.
 */
public interface FormatType {
    /** Its spelling in the topology file. */
    String id();

    /** Whether a message can hold any byte, so that it fits neither on a line nor in a string. */
    default boolean isBinary() {
        return false;
    }

    List<Property> readingProperties();

    List<Property> writingProperties();

    /** The fields that it reads from a message. It must tolerate invalid values. */
    default Schema fields(Values values) {
        return values.schema(FieldSelection.FIELDS);
    }

    default void checkReading(Values values, BiConsumer<Property, String> fault) {
        FieldSelection.check(values, fault);
    }

    default void checkWriting(Schema input, Values values, BiConsumer<Property, String> fault) {}

    /** A Java expression that makes the {@code Format} of a source or parser. */
    String readingCode(Values values, Code code);

    /** A Java expression that makes the {@code Format} of a sink with this input. */
    String writingCode(Schema input, Values values, Code code);

    /** The property that has the address of a service which it must ask, if there is one. */
    default Optional<Property> service(Values values) {
        return Optional.empty();
    }

    default List<MavenArtifact> libraries(Values values) {
        return List.of();
    }
}
