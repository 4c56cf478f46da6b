package dev.isobar.components.protobuf;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import com.google.protobuf.Descriptors.Descriptor;
import com.google.protobuf.Descriptors.EnumValueDescriptor;
import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Decimals;
import dev.isobar.api.Row;
import dev.isobar.components.schema.ExactValues;
import dev.isobar.components.schema.MapValue;
import dev.isobar.components.schema.MessageLimits;
import dev.isobar.components.schema.UnreadableValue;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Turns a parsed message into rows, lists and plain values. Not thread-safe. */
final class ProtobufReader {
    private static final int MAX_DECIMAL_CHARS = 1_000;

    private record Shape(WellKnownType known, List<FieldDescriptor> fields, List<String> names) {
        static Shape of(Descriptor type) {
            List<FieldDescriptor> fields = type.getFields();
            return new Shape(
                    WellKnownType.of(type),
                    fields,
                    fields.stream().map(FieldDescriptor::getName).toList());
        }
    }

    private final Map<Descriptor, Shape> shapes = new HashMap<>();
    private final MessageLimits limits = new MessageLimits();

    @Nullable
    Object read(Message message) throws BadValueException {
        limits.reset();
        return message(message, 0);
    }

    private @Nullable Object message(Message message, int depth) throws BadValueException {
        Shape shape = shapes.computeIfAbsent(message.getDescriptorForType(), Shape::of);
        List<@Nullable Object> values = new ArrayList<>(shape.fields().size());
        for (FieldDescriptor field : shape.fields()) {
            values.add(field(message, field, depth));
        }
        try {
            return valueOf(shape.known(), new Row(shape.names(), values));
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            return new UnreadableValue(
                    "it is not a valid " + message.getDescriptorForType().getName() + ": " + e.getMessage());
        }
    }

    private static @Nullable Object valueOf(WellKnownType known, Row parts) {
        if (known == WellKnownType.NONE) {
            return parts;
        }
        for (Object part : parts.values()) {
            if (part instanceof UnreadableValue) {
                return part;
            }
        }
        return switch (known) {
            case TIMESTAMP -> Instant.ofEpochSecond(whole(parts, "seconds"), whole(parts, "nanos"));
            case DURATION ->
                Decimals.canonical(
                        BigDecimal.valueOf(whole(parts, "nanos"), 9).add(BigDecimal.valueOf(whole(parts, "seconds"))));
            case DATE ->
                whole(parts, "year") == 0
                        ? new UnreadableValue("it is a date without a year")
                        : LocalDate.of(
                                (int) whole(parts, "year"), (int) whole(parts, "month"), (int) whole(parts, "day"));
            case TEXT_DECIMAL -> decimal(String.valueOf(parts.get("value")));
            case BINARY_DECIMAL ->
                ExactValues.decimal(
                        requireNonNull(parts.get("value", Bytes.class)).toArray(), (int) whole(parts, "scale"));
            case JSON_VALUE ->
                parts.get("null_value") != null
                        ? null
                        : parts.values().stream()
                                .filter(Objects::nonNull)
                                .findFirst()
                                .orElse(null);
            case JSON_CONTAINER, WRAPPER, NONE -> parts.values().get(0);
        };
    }

    private static long whole(Row parts, String name) {
        return requireNonNull(parts.get(name, Long.class));
    }

    /** Google's type spells zero as no text too. */
    private static Object decimal(String text) {
        if (text.length() > MAX_DECIMAL_CHARS) {
            return new UnreadableValue("it is a decimal of more than " + MAX_DECIMAL_CHARS + " characters");
        }
        BigDecimal value = text.isEmpty() ? BigDecimal.ZERO : new BigDecimal(text);
        return ExactValues.decimal(value.unscaledValue().toByteArray(), value.scale());
    }

    private @Nullable Object field(Message message, FieldDescriptor field, int depth) throws BadValueException {
        limits.count(depth);
        if (message.getUnknownFields().hasField(field.getNumber())) {
            // The parser sets such a value aside, and would answer with the field's default.
            return new UnreadableValue("the message has a value for it that the schema does not allow");
        } else if (!field.isRepeated()) {
            return ProtobufTypes.canBeMissing(field) && !message.hasField(field)
                    ? null
                    : single(field, message.getField(field), depth);
        }
        List<?> items = (List<?>) message.getField(field);
        if (field.isMapField()) {
            return map(field.getMessageType().getFields(), items, depth);
        }
        List<@Nullable Object> values = new ArrayList<>(items.size());
        for (Object item : items) {
            limits.count(depth);
            values.add(single(field, item, depth));
        }
        return values;
    }

    private Object map(List<FieldDescriptor> parts, List<?> entries, int depth) throws BadValueException {
        Map<Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object item : entries) {
            Message entry = (Message) item;
            limits.count(depth);
            map.put(
                    requireNonNull(single(parts.get(0), entry.getField(parts.get(0)), depth)),
                    single(parts.get(1), entry.getField(parts.get(1)), depth));
        }
        return new MapValue(map);
    }

    private @Nullable Object single(FieldDescriptor field, Object value, int depth) throws BadValueException {
        return switch (field.getJavaType()) {
            case INT ->
                ProtobufTypes.isUnsigned(field)
                        ? Integer.toUnsignedLong((Integer) value)
                        : ((Integer) value).longValue();
            case LONG ->
                ProtobufTypes.isUnsigned(field) && (Long) value < 0
                        ? new BigDecimal(Long.toUnsignedString((Long) value))
                        : value;
            case FLOAT, DOUBLE, BOOLEAN, STRING -> value;
            case BYTE_STRING -> Bytes.of(((ByteString) value).toByteArray());
            case ENUM -> {
                // As in Protobuf's JSON, a number that the schema has no name for stays that number.
                int number = ((EnumValueDescriptor) value).getNumber();
                EnumValueDescriptor named = field.getEnumType().findValueByNumber(number);
                yield named == null ? String.valueOf(number) : named.getName();
            }
            case MESSAGE -> message((Message) value, depth + 1);
        };
    }
}
