package dev.isobar.components.protobuf;

import com.google.protobuf.Descriptors.FileDescriptor;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.schema.ParsedSchema;
import dev.isobar.components.schema.SchemaDocument;
import dev.isobar.components.schema.SchemaException;
import dev.isobar.components.schema.SchemaFormat;
import dev.isobar.components.schema.SchemaLanguage;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Protobuf messages. A schema file is .proto text if its name ends so, and otherwise a descriptor set. */
public final class ProtobufFormat extends SchemaFormat {
    private static final long serialVersionUID = 1;

    private final String message;

    private ProtobufFormat(String message, List<Field> fields) {
        super(SchemaLanguage.PROTOBUF, fields);
        this.message = message;
    }

    /** For messages of this type, named with or without its package. It may be empty where the schema leaves no doubt. */
    public static ProtobufFormat of(String message, Field... fields) {
        return new ProtobufFormat(message, List.of(fields));
    }

    @Override
    protected SchemaDocument document(String name, byte[] content) throws SchemaException {
        return name.toLowerCase(Locale.ROOT).endsWith(".proto")
                ? SchemaDocument.of(name, text(content))
                : ProtoFiles.inDescriptorSet(content, message);
    }

    @Override
    protected SchemaDocument derive(Type.RecordOf row, Optional<String> previous) throws SchemaException {
        return SchemaDocument.of("the derived schema", DerivedProto.text(row, message, previous));
    }

    @Override
    protected ParsedSchema parse(SchemaDocument schema, boolean registered, Optional<SchemaDocument> reader)
            throws SchemaException {
        FileDescriptor file = ProtoFiles.build(schema);
        return new ProtobufSchema(file, reader.isEmpty() ? file : ProtoFiles.build(reader.get()), message, registered);
    }
}
