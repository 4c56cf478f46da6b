package dev.isobar.components.protobuf;

import static java.util.stream.Collectors.joining;

import com.google.protobuf.CodedInputStream;
import com.google.protobuf.CodedOutputStream;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.FileDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.Message;
import com.google.protobuf.UninitializedMessageException;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Field;
import dev.isobar.api.Format;
import dev.isobar.api.Type;
import dev.isobar.components.schema.MessageLimits;
import dev.isobar.components.schema.ParsedSchema;
import dev.isobar.components.schema.SchemaException;
import dev.isobar.components.schema.ValueWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One .proto file. A registry's id names the whole file, so after it each message says which of the file's types it has: a
 * count and then the indexes that lead to the type, all as zigzag varints. The first type is spelled as a count of 0.
 */
final class ProtobufSchema implements ParsedSchema {
    private final FileDescriptor file;
    private final String message;
    private final boolean registered;

    /** The types in which to read messages, by their full names. */
    private final Map<String, Descriptor> readAs = new HashMap<>();

    private final ProtobufReader reader = new ProtobufReader();

    /** The type of all messages, unless they are registered. */
    private final @Nullable Descriptor onlyType;

    ProtobufSchema(FileDescriptor file, FileDescriptor readerFile, String message, boolean registered)
            throws SchemaException {
        this.file = file;
        this.message = message;
        this.registered = registered;
        this.onlyType = registered ? null : namedType();
        typesIn(readerFile).forEach(type -> readAs.put(type.getFullName(), type));
    }

    private static Stream<Descriptor> typesIn(FileDescriptor file) {
        return file.getMessageTypes().stream().flatMap(ProtobufSchema::withNested);
    }

    private static Stream<Descriptor> withNested(Descriptor type) {
        return Stream.concat(Stream.of(type), type.getNestedTypes().stream().flatMap(ProtobufSchema::withNested));
    }

    private boolean isNamed(Descriptor type) {
        return type.getFullName().equals(message)
                || type.getFullName().equals(type.getFile().getPackage() + "." + message);
    }

    /** The type that the user has named, or else the only one that is not a part of another. */
    private Descriptor namedType() throws SchemaException {
        List<Descriptor> found = message.isEmpty()
                ? file.getMessageTypes().stream()
                        .filter(type -> !isPartOfAnother(type))
                        .toList()
                : typesIn(file).filter(this::isNamed).toList();
        if (found.size() != 1) {
            throw new SchemaException("%s. Set \"Message\" to one of: %s"
                    .formatted(
                            message.isEmpty()
                                    ? "it does not show which message is meant"
                                    : "it has no message " + message,
                            file.getMessageTypes().stream()
                                    .map(Descriptor::getFullName)
                                    .collect(joining(", "))));
        }
        return found.get(0);
    }

    private boolean isPartOfAnother(Descriptor type) {
        return file.getMessageTypes().stream()
                .filter(other -> !other.equals(type))
                .flatMap(ProtobufSchema::withNested)
                .flatMap(other -> other.getFields().stream())
                .anyMatch(field -> field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
                        && field.getMessageType().equals(type));
    }

    @Override
    public @Nullable Object read(byte[] body) throws BadValueException {
        CodedInputStream in = CodedInputStream.newInstance(body);
        in.setRecursionLimit(MessageLimits.MAX_DEPTH);
        try {
            Descriptor type = onlyType == null ? readType(in) : onlyType;
            if (!message.isEmpty() && !isNamed(type)) {
                throw new BadValueException("it is a " + type.getFullName() + ", and not a " + message);
            }
            DynamicMessage parsed = DynamicMessage.parseFrom(readAs.getOrDefault(type.getFullName(), type), in);
            in.checkLastTagWas(0);
            return reader.read(parsed);
        } catch (IOException | UninitializedMessageException e) {
            throw new BadValueException("it is not Protobuf with this schema: " + e.getMessage());
        }
    }

    private Descriptor readType(CodedInputStream in) throws IOException {
        int count = in.readSInt32();
        Descriptor type = typeAt(file.getMessageTypes(), count == 0 ? 0 : count < 0 ? -1 : in.readSInt32());
        for (int i = 1; i < count; i++) {
            type = typeAt(type.getNestedTypes(), in.readSInt32());
        }
        return type;
    }

    private static Descriptor typeAt(List<Descriptor> types, int index) throws SchemaException {
        if (index < 0 || index >= types.size()) {
            throw new SchemaException("the schema has no message with the index " + index);
        }
        return types.get(index);
    }

    private static void writeType(Descriptor type, CodedOutputStream out) throws IOException {
        List<Integer> indexes = new ArrayList<>();
        for (Descriptor outer = type; outer != null; outer = outer.getContainingType()) {
            indexes.add(0, outer.getIndex());
        }
        List<Integer> written = indexes.equals(List.of(0)) ? List.of() : indexes;
        out.writeSInt32NoTag(written.size());
        for (int index : written) {
            out.writeSInt32NoTag(index);
        }
    }

    @Override
    public List<Field> fields(Optional<byte[]> sample) throws SchemaException {
        if (sample.isEmpty() || !message.isEmpty()) {
            return ProtobufTypes.propose(namedType());
        }
        Descriptor type;
        try {
            type = readType(CodedInputStream.newInstance(sample.get()));
        } catch (IOException e) {
            throw new SchemaException("the latest message does not say which type it has: " + e.getMessage(), e);
        }
        return ProtobufTypes.propose(type);
    }

    @Override
    public Format.Encoder encoder(Type.RecordOf row, Set<String> omissible) throws SchemaException {
        Descriptor type = namedType();
        ValueWriter writer = ProtobufWriters.record(type, row, omissible);
        return value -> {
            Message written = (Message) writer.write(value);
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            CodedOutputStream out = CodedOutputStream.newInstance(bytes, written.getSerializedSize());
            if (registered) {
                writeType(type, out);
            }
            written.writeTo(out);
            out.flush();
            return bytes.toByteArray();
        };
    }
}
