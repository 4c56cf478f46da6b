package dev.isobar.components.protobuf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumDescriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Descriptors.OneofDescriptor;
import com.google.protobuf.DynamicMessage;
import com.google.protobuf.ListValue;
import com.google.protobuf.Message;
import com.google.protobuf.NullValue;
import com.google.protobuf.Struct;
import com.google.protobuf.Value;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Decimals;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.components.schema.ExactValues;
import dev.isobar.components.schema.MapValue;
import dev.isobar.components.schema.RecordWriter;
import dev.isobar.components.schema.SchemaException;
import dev.isobar.components.schema.ValueWriter;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the writer for each part of a message. It fails if a field's type does not suit the schema. */
final class ProtobufWriters {
    /** Google's Timestamp and Date are defined for the years 1 to 9999, and its Duration for 10,000 years each way. */
    private static final Instant FIRST_TIME = Instant.parse("0001-01-01T00:00:00Z");

    private static final Instant LAST_TIME = Instant.parse("9999-12-31T23:59:59.999999999Z");
    private static final long LONGEST_SECONDS = 315_576_000_000L;

    private ProtobufWriters() {}

    /** Its result is a {@link Message}. */
    static ValueWriter record(Descriptor message, Type.RecordOf type, Set<String> omissible) throws SchemaException {
        List<FieldDescriptor> members = message.getFields();
        RecordWriter fields = new RecordWriter(
                type,
                omissible,
                members.stream().map(FieldDescriptor::getName).toList(),
                (member, field) -> field(members.get(member), field));
        for (FieldDescriptor member : members) {
            if (member.isRequired() && !fields.fills(member.getIndex())) {
                throw new SchemaException("the schema needs " + member.getName() + ", and there is no such field");
            }
        }
        return value -> {
            DynamicMessage.Builder builder = DynamicMessage.newBuilder(message);
            fields.write((Row) value, (member, written) -> set(builder, members.get(member), written));
            return builder.buildPartial();
        };
    }

    private static void set(DynamicMessage.Builder builder, FieldDescriptor field, @Nullable Object written)
            throws BadValueException {
        OneofDescriptor oneof = field.getRealContainingOneof();
        if (written == null) {
            if (!ProtobufTypes.canBeMissing(field)) {
                throw ValueWriter.missing();
            }
        } else if (oneof != null && builder.hasOneof(oneof)) {
            throw new BadValueException(builder.getOneofFieldDescriptor(oneof).getName()
                    + " has a value too, and the schema allows only one of them");
        } else {
            builder.setField(field, written);
        }
    }

    private static ValueWriter field(FieldDescriptor field, Type type) throws SchemaException {
        if (field.isMapField()) {
            return map(field.getMessageType(), type);
        } else if (!field.isRepeated()) {
            return single(field, type);
        } else if (type instanceof Type.ListOf list) {
            ValueWriter item = single(field, list.item());
            return value -> {
                List<Object> items = new ArrayList<>();
                for (Object one : (List<?>) value) {
                    items.add(one == null ? nullItem(field) : item.write(one));
                }
                return items;
            };
        }
        throw ValueWriter.mismatch(type, "repeated");
    }

    /** A list or a map can hold null only as a message that stands for it. */
    private static Message nullItem(FieldDescriptor field) throws BadValueException {
        if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            Descriptor message = field.getMessageType();
            if (WellKnownType.of(message) == WellKnownType.JSON_VALUE) {
                return as(message, json(null));
            } else if (WellKnownType.of(message) == WellKnownType.WRAPPER
                    && ProtobufTypes.canBeMissing(message.getFields().get(0))) {
                return DynamicMessage.getDefaultInstance(message);
            }
        }
        throw ValueWriter.missing();
    }

    /** From a list of entries, or from a record, whose fields are then the keys. */
    private static ValueWriter map(Descriptor entry, Type type) throws SchemaException {
        FieldDescriptor keys = entry.getFields().get(0);
        FieldDescriptor values = entry.getFields().get(1);
        if (type instanceof Type.RecordOf record && keys.getType() == FieldDescriptor.Type.STRING) {
            List<String> names = record.names();
            RecordWriter fields = new RecordWriter(record, Set.of(), names, (key, field) -> single(values, field));
            return value -> {
                List<Message> entries = new ArrayList<>();
                fields.write((Row) value, (key, written) -> {
                    if (written != null) {
                        entries.add(of(entry, names.get(key), written));
                    }
                });
                return entries;
            };
        }
        Type.RecordOf pair = MapValue.entryOf(type).orElseThrow(() -> ValueWriter.mismatch(type, "a map"));
        ValueWriter keyWriter = single(keys, pair.fields().get(0).type());
        ValueWriter valueWriter = single(values, pair.fields().get(1).type());
        return value -> {
            Map<Object, Message> entries = new LinkedHashMap<>();
            for (Object item : (List<?>) value) {
                Object key = keyWriter.write(MapValue.keyOf(item));
                Object one = ((Row) item).get("value");
                if (entries.put(key, of(entry, key, one == null ? nullItem(values) : valueWriter.write(one))) != null) {
                    throw MapValue.repeated(key);
                }
            }
            return List.copyOf(entries.values());
        };
    }

    private static ValueWriter single(FieldDescriptor field, Type type) throws SchemaException {
        if (field.getJavaType() == FieldDescriptor.JavaType.MESSAGE) {
            return message(field.getMessageType(), type);
        }
        String holder = field.getType().name().toLowerCase(Locale.ROOT);
        boolean unsigned = ProtobufTypes.isUnsigned(field);
        long min = unsigned ? 0 : Integer.MIN_VALUE;
        long max = unsigned ? 0xFFFF_FFFFL : Integer.MAX_VALUE;
        ValueWriter writer = switch (field.getJavaType()) {
            case INT -> value -> (int) ExactValues.whole((Number) value, min, max, holder);
            case LONG -> value -> unsigned ? unsigned((Number) value, holder) : ExactValues.whole((Number) value);
            case FLOAT -> value -> ExactValues.single((Number) value);
            case DOUBLE -> value -> ExactValues.real((Number) value);
            case BOOLEAN -> value -> value;
            case BYTE_STRING -> value -> ByteString.copyFrom(((Bytes) value).toArray());
            case ENUM -> value -> constant(ExactValues.text(value), field.getEnumType());
            case STRING, MESSAGE -> ProtobufWriters::text;
        };
        return ValueWriter.taking(ProtobufTypes.scalar(field), type, holder, writer);
    }

    private static String text(Object value) throws BadValueException {
        return new String(ExactValues.utf8(ExactValues.text(value)), UTF_8);
    }

    private static long unsigned(Number number, String holder) throws BadValueException {
        String digits = Decimals.canonical(ExactValues.decimal(number)).toPlainString();
        try {
            return Long.parseUnsignedLong(digits);
        } catch (NumberFormatException e) {
            throw new BadValueException(digits + " does not fit the schema's " + holder);
        }
    }

    private static EnumValueDescriptor constant(String text, EnumDescriptor type) throws BadValueException {
        EnumValueDescriptor named = type.findValueByName(text);
        if (named != null) {
            return named;
        } else if (!type.isClosed() && text.matches("-?[1-9]\\d{0,8}")) {
            return type.findValueByNumberCreatingIfUnknown(Integer.parseInt(text));
        }
        throw new BadValueException("\"" + text + "\" is not one of "
                + type.getValues().stream().map(EnumValueDescriptor::getName).collect(joining(", ")));
    }

    private static ValueWriter message(Descriptor message, Type type) throws SchemaException {
        WellKnownType known = WellKnownType.of(message);
        return switch (known) {
            case NONE -> {
                if (type instanceof Type.RecordOf record) {
                    yield record(message, record, Set.of());
                }
                throw ValueWriter.mismatch(type, message.getFullName());
            }
            case WRAPPER -> {
                ValueWriter inner = field(message.getFields().get(0), type);
                yield value -> of(message, inner.write(value));
            }
            case JSON_VALUE -> value -> as(message, json(value));
            case JSON_CONTAINER -> {
                boolean isStruct = message.getFields().get(0).isMapField();
                if (type.kind() != (isStruct ? Type.Kind.RECORD : Type.Kind.LIST)) {
                    throw ValueWriter.mismatch(type, message.getFullName());
                }
                yield value -> as(
                        message,
                        isStruct ? json(value).getStructValue() : json(value).getListValue());
            }
            default ->
                ValueWriter.taking(known.type, type, message.getFullName(), value -> plain(known, message, value));
        };
    }

    private static Message plain(WellKnownType known, Descriptor message, Object value) throws BadValueException {
        if (value instanceof Instant time) {
            checkYear(!time.isBefore(FIRST_TIME) && !time.isAfter(LAST_TIME), value);
            return of(message, time.getEpochSecond(), time.getNano());
        } else if (value instanceof LocalDate date) {
            checkYear(date.getYear() >= 1 && date.getYear() <= 9999, value);
            return of(message, date.getYear(), date.getMonthValue(), date.getDayOfMonth());
        }
        BigDecimal number = ExactValues.decimal((Number) value);
        if (known == WellKnownType.TEXT_DECIMAL) {
            return of(message, number.toPlainString());
        } else if (known == WellKnownType.BINARY_DECIMAL) {
            return of(
                    message,
                    ByteString.copyFrom(number.unscaledValue().toByteArray()),
                    number.precision(),
                    number.scale());
        }
        if (number.stripTrailingZeros().scale() > 9
                || number.abs().compareTo(BigDecimal.valueOf(LONGEST_SECONDS)) > 0) {
            throw new BadValueException(number.toPlainString() + " seconds do not fit the schema's Duration");
        }
        return of(
                message,
                number.longValue(),
                number.remainder(BigDecimal.ONE).movePointRight(9).intValue());
    }

    private static void checkYear(boolean inRange, Object value) throws BadValueException {
        if (!inRange) {
            throw new BadValueException(value + " is not in the years 1 to 9999, which are all that Protobuf allows");
        }
    }

    /** A message with these values for its fields, which are numbered from 1. */
    private static Message of(Descriptor message, Object... values) {
        DynamicMessage.Builder builder = DynamicMessage.newBuilder(message);
        for (int i = 0; i < values.length; i++) {
            builder.setField(message.findFieldByNumber(i + 1), values[i]);
        }
        return builder.buildPartial();
    }

    private static Value json(@Nullable Object value) throws BadValueException {
        Value.Builder json = Value.newBuilder();
        if (value == null) {
            json.setNullValue(NullValue.NULL_VALUE);
        } else if (value instanceof Boolean flag) {
            json.setBoolValue(flag);
        } else if (value instanceof Number number) {
            json.setNumberValue(ExactValues.real(number));
        } else if (value instanceof Row row) {
            Struct.Builder members = json.getStructValueBuilder();
            for (String field : row.fields()) {
                members.putFields(field, json(row.get(field)));
            }
        } else if (value instanceof List<?> items) {
            ListValue.Builder list = json.getListValueBuilder();
            for (Object item : items) {
                list.addValues(json(item));
            }
        } else {
            json.setStringValue(text(value));
        }
        return json.build();
    }

    /** The same message, with the schema's own copy of its descriptor. */
    private static Message as(Descriptor message, Message value) throws BadValueException {
        try {
            return DynamicMessage.parseFrom(message, value.toByteString());
        } catch (IOException e) {
            throw new BadValueException("the schema's " + message.getName() + " cannot hold it: " + e.getMessage());
        }
    }
}
