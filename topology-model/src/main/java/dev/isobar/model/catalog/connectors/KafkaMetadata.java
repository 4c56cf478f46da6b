package dev.isobar.model.catalog.connectors;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.declaration.CallChain;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.FieldRename;
import dev.isobar.model.declaration.FoldTitles;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.SchemaFile;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** The fields that the Kafka source takes from a message's key, headers, time, partition and offset. */
final class KafkaMetadata {
    private static final Property FIELD = Property.required("field", "Field", Kind.FIELD_NAME, "A new field.");
    private static final Property FROM = Property.choice(
            "from",
            "From",
            List.of("key", "key-by-schema", "header", "headers", "timestamp", "partition", "offset"),
            "key-by-schema reads a key that is Avro or Protobuf, by its schema in the registry.");
    private static final Property HEADER =
            Property.optional("header", "Header", Kind.TEXT, "Its name. Empty for that of the field.");
    private static final Property TYPE = Property.optional(
            "type", "Type", Kind.TEXT, "For a key or a header, such as long or bytes?. Empty for an optional string.");

    static final Property TABLE = Property.optional(
                    "metadata",
                    "Metadata",
                    Kind.TABLE,
                    "More fields, from what Kafka keeps beside each message's value.")
            .withColumns(FIELD, FROM, HEADER, TYPE)
            .foldedUnder(FoldTitles.MESSAGE);

    private static final Map<String, String> FIXED_TYPES = Map.of(
            "headers", "list<record<name: string, value: bytes?>>",
            "timestamp", "timestamp",
            "partition", "long",
            "offset", "long");

    private KafkaMetadata() {}

    /** The fields of the value, and then those of each row that is valid. */
    static Schema addedTo(Schema value, Values values) {
        Schema all = value;
        for (Values row : values.rows(TABLE)) {
            if (Field.isName(row.text(FIELD)) && typeFault(row).isEmpty()) {
                all = all.with(field(row));
            }
        }
        return all;
    }

    private static Field field(Values row) {
        return Field.of(
                row.text(FIELD),
                row.isSet(TYPE) ? row.text(TYPE) : FIXED_TYPES.getOrDefault(row.text(FROM), "string?"));
    }

    private static Optional<String> typeFault(Values row) {
        try {
            Field field = field(row);
            String fixed = FIXED_TYPES.get(row.text(FROM));
            if (fixed != null && !field.type().equals(Type.of(fixed))) {
                return Optional.of("its type is always " + fixed);
            }
            return Schema.of(field).contains(Type.Kind.OBJECT)
                    ? Optional.of("it cannot be an object")
                    : Optional.empty();
        } catch (IllegalArgumentException e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }

    static void check(Schema value, Values values, BiConsumer<Property, String> fault) {
        Set<String> names = new HashSet<>(value.names());
        for (Values row : values.rows(TABLE)) {
            String name = row.text(FIELD);
            typeFault(row).ifPresent(reason -> fault.accept(TABLE, name + ": " + reason));
            if (!names.add(name)) {
                fault.accept(TABLE, "The field " + name + " is listed twice");
            }
            if (row.text(FROM).equals("key-by-schema") && !values.isSet(SchemaFile.REGISTRY)) {
                fault.accept(TABLE, name + ": key-by-schema needs the format avro or protobuf, and a schema registry");
            }
        }
    }

    /** A {@code MessageMetadata}. */
    static String code(FormatType format, Values values, Code code) {
        CallChain chain = code.chain("kafka.MessageMetadata");
        for (Values row : values.rows(TABLE)) {
            String field = FormatTypes.field(field(row), code);
            switch (row.text(FROM)) {
                case "key-by-schema" ->
                    chain.call(
                            "keyBySchema",
                            field,
                            ((SchemaFormatType) format).keyCode(field(row).type(), values, code));
                case "header" -> chain.call("header", field, code.text(row, row.isSet(HEADER) ? HEADER : FIELD));
                default -> chain.call(row.text(FROM), field);
            }
        }
        return chain.toString();
    }

    /** The table, in which a renamed field still reads its header. */
    static Value keepingHeader(FieldRename rename, Values written) {
        return rename.keepingTitle(
                written.get(TABLE), FIELD, HEADER, row -> "header".equalsIgnoreCase(row.get(FROM.key())));
    }
}
