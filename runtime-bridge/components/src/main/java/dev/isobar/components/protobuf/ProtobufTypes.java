package dev.isobar.components.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.schema.MapValue;
import dev.isobar.components.schema.Projection;
import dev.isobar.components.schema.ProposedTypes;
import dev.isobar.components.schema.SchemaException;
import java.util.ArrayList;
import java.util.List;

/** Proposes fields from a message's descriptor. */
final class ProtobufTypes {
    private final ProposedTypes proposed = new ProposedTypes();

    private ProtobufTypes() {}

    static List<Field> propose(Descriptor message) throws SchemaException {
        ProtobufTypes types = new ProtobufTypes();
        return WellKnownType.of(message) == WellKnownType.NONE
                ? types.members(message, 0)
                : List.of(types.message(Projection.WHOLE_MESSAGE, message, 0));
    }

    /** An unsigned 64-bit number is a decimal, since half of them are too large for a long. */
    static Type scalar(FieldDescriptor field) {
        return switch (field.getJavaType()) {
            case INT -> Type.LONG;
            case LONG -> isUnsigned(field) ? Type.DECIMAL : Type.LONG;
            case FLOAT, DOUBLE -> Type.DOUBLE;
            case BOOLEAN -> Type.BOOLEAN;
            case BYTE_STRING -> Type.BYTES;
            case STRING, ENUM, MESSAGE -> Type.STRING;
        };
    }

    static boolean isUnsigned(FieldDescriptor field) {
        return switch (field.getType()) {
            case UINT32, FIXED32, UINT64, FIXED64 -> true;
            default -> false;
        };
    }

    /** Whether a message can leave the field without a value, as opposed to giving it a default such as 0. */
    static boolean canBeMissing(FieldDescriptor field) {
        return field.hasPresence() && !field.hasDefaultValue() && !field.isRequired();
    }

    private List<Field> members(Descriptor message, int depth) throws SchemaException {
        return proposed.members(message.getFullName(), () -> {
            List<Field> members = new ArrayList<>();
            for (FieldDescriptor field : message.getFields()) {
                members.add(field(field, depth));
            }
            return members;
        });
    }

    private Field field(FieldDescriptor field, int depth) throws SchemaException {
        String name = field.getName();
        if (!field.isRepeated()) {
            Field single = single(field, depth);
            return new Field(name, single.type(), single.optional() || canBeMissing(field));
        } else if (!ProposedTypes.canNest(depth)) {
            return Field.of(name, Type.STRING);
        } else if (field.isMapField()) {
            List<FieldDescriptor> entry = field.getMessageType().getFields();
            return Field.of(name, MapValue.type(scalar(entry.get(0)), single(entry.get(1), depth + 2)));
        }
        Field item = single(field, depth + 1);
        return Field.of(name, new Type.ListOf(item.type(), item.optional()));
    }

    /** One value that is there, which can still stand for null. */
    private Field single(FieldDescriptor field, int depth) throws SchemaException {
        return field.getJavaType() == FieldDescriptor.JavaType.MESSAGE
                ? message(field.getName(), field.getMessageType(), depth)
                : Field.of(field.getName(), scalar(field));
    }

    private Field message(String name, Descriptor message, int depth) throws SchemaException {
        WellKnownType known = WellKnownType.of(message);
        return switch (known) {
            case NONE ->
                Field.of(
                        name,
                        ProposedTypes.canNest(depth) ? ProposedTypes.record(members(message, depth + 1)) : Type.STRING);
            case WRAPPER ->
                members(message, depth).stream()
                        .map(value -> new Field(name, value.type(), value.optional()))
                        .findFirst()
                        .orElseGet(() -> new Field(name, Type.STRING, true));
            default -> new Field(name, known.type, known == WellKnownType.JSON_VALUE);
        };
    }
}
