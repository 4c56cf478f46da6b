package dev.isobar.components.avro;

import static java.util.Objects.requireNonNull;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Type;
import dev.isobar.components.schema.ParsedSchema;
import dev.isobar.components.schema.SchemaDocument;
import dev.isobar.components.schema.SchemaException;
import dev.isobar.components.schema.SchemaFormat;
import dev.isobar.components.schema.SchemaLanguage;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Messages in Avro's binary encoding. */
public final class AvroFormat extends SchemaFormat {
    private static final long serialVersionUID = 1;

    private AvroFormat(List<Field> fields) {
        super(SchemaLanguage.AVRO, fields);
    }

    public static AvroFormat of(Field... fields) {
        return new AvroFormat(List.of(fields));
    }

    @Override
    protected SchemaDocument document(String name, byte[] content) throws SchemaException {
        return SchemaDocument.of(name, text(content));
    }

    @Override
    protected SchemaDocument derive(Type.RecordOf row, Optional<String> previous) throws SchemaException {
        return SchemaDocument.of("the derived schema", AvroTypes.derive(row).toString());
    }

    @Override
    protected ParsedSchema parse(SchemaDocument schema, boolean registered, Optional<SchemaDocument> reader)
            throws SchemaException {
        return new AvroSchema(parse(schema), reader.isEmpty() ? null : parse(reader.get()), registered);
    }

    /** Lenient about names and defaults, since registries hold schemas that older versions of Avro let pass. */
    static Schema parse(SchemaDocument schema) throws SchemaException {
        Schema.Parser parser = new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false);
        try {
            Schema last = null;
            for (SchemaDocument part : schema.withReferences()) {
                last = parser.parse(part.text());
            }
            return requireNonNull(last);
        } catch (RuntimeException | StackOverflowError e) {
            // The parser reports a type that it does not know with a NullPointerException.
            throw new SchemaException("it is not a valid Avro schema: " + e.getMessage(), e);
        }
    }

    private record AvroSchema(Schema schema, AvroReader reader, boolean registered) implements ParsedSchema {
        AvroSchema(Schema written, @Nullable Schema wanted, boolean registered) {
            this(written, new AvroReader(written, wanted), registered);
        }

        @Override
        public @Nullable Object read(byte[] body) throws BadValueException {
            return reader.read(body);
        }

        @Override
        public List<Field> fields(Optional<byte[]> sample) throws SchemaException {
            return AvroTypes.propose(schema, registered);
        }

        @Override
        public Format.Encoder encoder(Type.RecordOf row, Set<String> omissible) throws SchemaException {
            try {
                return new AvroEncoder(schema, row, omissible);
            } catch (AvroRuntimeException e) {
                throw new SchemaException("it has an invalid default: " + e.getMessage(), e);
            }
        }
    }
}
