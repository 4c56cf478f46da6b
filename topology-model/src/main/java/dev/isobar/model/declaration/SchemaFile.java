package dev.isobar.model.declaration;

import java.nio.file.Path;
import java.util.Optional;

/**
 * The file that has the schema of a card's Avro or Protobuf messages.
 *
 * @param format {@code avro} or {@code protobuf}
 * @param message for Protobuf, the type of the messages, or empty
 */
public record SchemaFile(String format, Path path, String message) {
    public static final Property PATH = Property.optional(
            "schema",
            "Schema file",
            Property.Kind.INPUT_FILE,
            "An .avsc file for Avro. For Protobuf, a .proto file or a descriptor set. Empty to use only the registry.");

    public static final Property MESSAGE = Property.optional(
            "message", "Message", Property.Kind.TEXT, "Such as shop.Order. Empty where the schema leaves no doubt.");

    public static final Property REGISTRY = Property.optional(
            "registry",
            "Schema registry",
            Property.Kind.ADDRESS,
            "Such as http://localhost:8081. Each message then starts with the id of its schema.");

    /** Empty unless the card has a format with a schema, and names a file for it. */
    public static Optional<SchemaFile> of(Values values) {
        return values.all().keySet().stream()
                .filter(choice ->
                        values.isSet(PATH) && !choice.valuesRevealing(PATH).isEmpty())
                .findFirst()
                .map(choice -> new SchemaFile(values.text(choice), Path.of(values.text(PATH)), values.text(MESSAGE)));
    }
}
