package dev.isobar.components.avro;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Format;
import dev.isobar.api.Row;
import dev.isobar.api.Type;
import dev.isobar.components.schema.ExactValues;
import dev.isobar.components.schema.MapValue;
import dev.isobar.components.schema.RecordWriter;
import dev.isobar.components.schema.SchemaException;
import dev.isobar.components.schema.ValueWriter;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.Conversions;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.util.Utf8;
import org.jspecify.annotations.Nullable;

/** Writes rows with one schema. It is made only if each field's type suits the schema, and then refuses single values. */
final class AvroEncoder implements Format.Encoder {
    private final Schema schema;
    private final ValueWriter whole;

    AvroEncoder(Schema schema, Type.RecordOf row, Set<String> omissible) throws SchemaException {
        this.schema = schema;
        this.whole = schema.getType() == Schema.Type.RECORD ? record(schema, row, omissible) : writer(schema, row);
    }

    @Override
    public byte[] encode(Row row) throws BadValueException, IOException {
        return bytes(schema, whole.write(row));
    }

    static byte[] bytes(Schema schema, @Nullable Object datum) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(bytes, null);
        new GenericDatumWriter<>(schema).write(datum, out);
        return bytes.toByteArray();
    }

    private static ValueWriter writer(Schema schema, Type type) throws SchemaException {
        Schema.Type kind = schema.getType();
        if (kind == Schema.Type.UNION) {
            return union(schema, type);
        } else if (kind == Schema.Type.RECORD && type instanceof Type.RecordOf record) {
            return record(schema, record, Set.of());
        } else if (kind == Schema.Type.ARRAY && type instanceof Type.ListOf list) {
            return array(schema.getElementType(), list);
        } else if (kind == Schema.Type.MAP) {
            return map(schema.getValueType(), type);
        } else if (!isScalar(schema)) {
            throw ValueWriter.mismatch(type, AvroScalar.label(schema));
        }
        AvroScalar scalar = AvroScalar.of(schema);
        return ValueWriter.taking(scalar.type, type, AvroScalar.label(schema), scalar(scalar, schema));
    }

    private static boolean isScalar(Schema schema) {
        return switch (schema.getType()) {
            case RECORD, ARRAY, MAP, UNION, NULL -> false;
            default -> true;
        };
    }

    /** Writes each value to the first branch that holds it. Branches of the field's own type come first, and text last. */
    private static ValueWriter union(Schema schema, Type type) throws SchemaException {
        List<Schema> branches = new ArrayList<>(AvroTypes.branches(schema));
        if (branches.size() == 1) {
            return writer(branches.get(0), type);
        }
        branches.sort(Comparator.comparingInt(branch -> distance(branch, type)));
        List<ValueWriter> writers = new ArrayList<>();
        List<String> faults = new ArrayList<>();
        for (Schema branch : branches) {
            try {
                writers.add(writer(branch, type));
            } catch (SchemaException e) {
                faults.add(String.valueOf(e.getMessage()));
            }
        }
        if (writers.isEmpty()) {
            throw new SchemaException("it suits no branch of the schema's union: " + String.join("; ", faults));
        }
        return value -> {
            List<String> reasons = new ArrayList<>();
            for (ValueWriter writer : writers) {
                try {
                    return writer.write(value);
                } catch (BadValueException e) {
                    reasons.add(BadValueException.reason(e));
                }
            }
            throw new BadValueException(String.join(", and ", reasons));
        };
    }

    private static int distance(Schema branch, Type type) {
        Type held = isScalar(branch) ? AvroScalar.of(branch).type : type;
        return held.equals(type) ? 0 : held == Type.STRING ? 2 : 1;
    }

    private static ValueWriter record(Schema schema, Type.RecordOf type, Set<String> omissible) throws SchemaException {
        List<Schema.Field> members = schema.getFields();
        RecordWriter fields = new RecordWriter(
                type,
                omissible,
                members.stream().map(Schema.Field::name).toList(),
                (member, field) -> writer(members.get(member).schema(), field));
        List<@Nullable Object> defaults = new ArrayList<>();
        for (Schema.Field member : members) {
            boolean unfilled = !fields.fills(member.pos());
            if (unfilled && !member.hasDefaultValue() && !member.schema().isNullable()) {
                throw new SchemaException("the schema needs " + member.name() + ", and there is no such field");
            }
            defaults.add(
                    unfilled && member.hasDefaultValue() ? GenericData.get().getDefaultValue(member) : null);
        }
        return value -> {
            GenericData.Record record = new GenericData.Record(schema);
            members.forEach(member -> record.put(member.pos(), defaults.get(member.pos())));
            fields.write(
                    (Row) value,
                    (member, written) -> record.put(
                            member, allowed(written, members.get(member).schema())));
            return record;
        };
    }

    private static @Nullable Object allowed(@Nullable Object written, Schema schema) throws BadValueException {
        if (written == null && !schema.isNullable()) {
            throw ValueWriter.missing();
        }
        return written;
    }

    private static ValueWriter array(Schema element, Type.ListOf list) throws SchemaException {
        ValueWriter item = writer(element, list.item());
        return value -> {
            List<@Nullable Object> items = new ArrayList<>();
            for (Object one : (List<?>) value) {
                items.add(allowed(one == null ? null : item.write(one), element));
            }
            return items;
        };
    }

    /** From a list of entries, or from a record, whose fields are then the keys. */
    private static ValueWriter map(Schema values, Type type) throws SchemaException {
        if (type instanceof Type.RecordOf record) {
            List<String> keys = record.names();
            RecordWriter fields = new RecordWriter(record, Set.of(), keys, (key, field) -> writer(values, field));
            return value -> {
                Map<String, Object> map = new LinkedHashMap<>();
                fields.write((Row) value, (key, written) -> {
                    if (written != null) {
                        map.put(keys.get(key), written);
                    }
                });
                return map;
            };
        }
        Type.RecordOf entry = MapValue.entryOf(type).orElseThrow(() -> ValueWriter.mismatch(type, "a map"));
        ValueWriter writer = writer(values, entry.fields().get(1).type());
        return value -> {
            Map<Utf8, @Nullable Object> map = new LinkedHashMap<>();
            for (Object item : (List<?>) value) {
                Utf8 key = utf8(MapValue.keyOf(item));
                if (map.containsKey(key)) {
                    throw MapValue.repeated(key);
                }
                Object one = ((Row) item).get("value");
                map.put(key, allowed(one == null ? null : writer.write(one), values));
            }
            return map;
        };
    }

    private static ValueWriter scalar(AvroScalar scalar, Schema schema) {
        return switch (scalar) {
            case BOOLEAN -> value -> value;
            case INT -> value -> toInt((Number) value, "int");
            case LONG -> value -> ExactValues.whole((Number) value);
            case FLOAT -> value -> ExactValues.single((Number) value);
            case DOUBLE -> value -> ExactValues.real((Number) value);
            case STRING -> AvroEncoder::utf8;
            case ENUM -> value -> symbol(ExactValues.text(value), schema);
            case BYTES -> value -> binary(((Bytes) value).toArray(), schema);
            case DECIMAL -> value -> decimal(ExactValues.decimal((Number) value), schema);
            case BIG_DECIMAL ->
                value -> new Conversions.BigDecimalConversion()
                        .toBytes(ExactValues.decimal((Number) value), schema, schema.getLogicalType());
            case DATE -> value -> toInt(((LocalDate) value).toEpochDay(), "date, which counts days");
            case TIMESTAMP -> value -> count((Instant) value, schema);
            case LOCAL_TIMESTAMP ->
                value -> count(parsed(value, LocalDateTime::parse, schema).toInstant(ZoneOffset.UTC), schema);
            case TIME ->
                value -> {
                    long nanos = parsed(value, LocalTime::parse, schema).toNanoOfDay();
                    long count = count(Instant.EPOCH.plusNanos(nanos), schema);
                    return schema.getType() == Schema.Type.INT ? (Object) (int) count : (Object) count;
                };
            case FIXED_UUID ->
                value -> new Conversions.UUIDConversion()
                        .toFixed(parsed(value, UUID::fromString, schema), schema, schema.getLogicalType());
        };
    }

    private static int toInt(Number number, String holder) throws BadValueException {
        return (int) ExactValues.whole(number, Integer.MIN_VALUE, Integer.MAX_VALUE, holder);
    }

    private static Utf8 utf8(Object value) throws BadValueException {
        return new Utf8(ExactValues.utf8(ExactValues.text(value)));
    }

    private static <T> T parsed(Object value, Function<String, T> parser, Schema schema) throws BadValueException {
        String text = ExactValues.text(value);
        try {
            return parser.apply(text);
        } catch (DateTimeException | IllegalArgumentException e) {
            throw new BadValueException("\"" + text + "\" is not a " + AvroScalar.label(schema));
        }
    }

    private static Object symbol(String text, Schema schema) throws BadValueException {
        if (!schema.hasEnumSymbol(text)) {
            throw new BadValueException("\"" + text + "\" is not one of " + String.join(", ", schema.getEnumSymbols()));
        }
        return new GenericData.EnumSymbol(schema, text);
    }

    private static Object binary(byte[] bytes, Schema schema) throws BadValueException {
        if (schema.getType() != Schema.Type.FIXED) {
            return ByteBuffer.wrap(bytes);
        }
        if (bytes.length != schema.getFixedSize()) {
            throw new BadValueException(
                    "it has " + bytes.length + " bytes, and the schema needs " + schema.getFixedSize());
        }
        return new GenericData.Fixed(schema, bytes);
    }

    private static Object decimal(BigDecimal value, Schema schema) throws BadValueException {
        LogicalTypes.Decimal logical = (LogicalTypes.Decimal) schema.getLogicalType();
        BigDecimal digits = value.stripTrailingZeros();
        int wholeDigits = logical.getPrecision() - logical.getScale();
        if (digits.scale() > logical.getScale()
                || (digits.signum() != 0 && digits.precision() - digits.scale() > wholeDigits)) {
            throw new BadValueException(
                    "%s does not fit the schema's decimal, which has %s digits before the point and %s after"
                            .formatted(value.toPlainString(), wholeDigits, logical.getScale()));
        }
        BigDecimal scaled = value.setScale(logical.getScale());
        Conversions.DecimalConversion conversion = new Conversions.DecimalConversion();
        return schema.getType() == Schema.Type.FIXED
                ? conversion.toFixed(scaled, schema, logical)
                : conversion.toBytes(scaled, schema, logical);
    }

    /** The schema's units since 1970. */
    private static long count(Instant time, Schema schema) throws BadValueException {
        ChronoUnit unit = AvroScalar.unit(schema);
        if (!time.truncatedTo(unit).equals(time)) {
            throw new BadValueException(time + " has more digits than the schema's " + AvroScalar.label(schema));
        }
        try {
            return Duration.between(Instant.EPOCH, time).dividedBy(unit.getDuration());
        } catch (ArithmeticException e) {
            throw new BadValueException(time + " is out of range for the schema's " + AvroScalar.label(schema));
        }
    }
}
