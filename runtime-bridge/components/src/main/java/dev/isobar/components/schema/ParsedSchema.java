package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Type;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One Avro or Protobuf schema, which reads and writes messages that have no registry's prefix. Not thread-safe. */
public interface ParsedSchema {
    /**
     * The message's value as the schema has it. That is null, a value that a field can have, a {@code Float}, a
     * {@link MapValue} or an {@link UnreadableValue}, and lists and rows hold the same.
     */
    @Nullable
    Object read(byte[] body) throws BadValueException;

    /**
     * The fields that hold all of a message. They have the schema's names, which need not be valid as the names of fields.
     *
     * @param sample a message, for a schema that describes several kinds
     */
    List<Field> fields(Optional<byte[]> sample) throws SchemaException;

    /** Fails unless the fields suit the schema, which need not have those that are {@code omissible}. */
    Format.Encoder encoder(Type.RecordOf row, Set<String> omissible) throws SchemaException;
}
