package dev.isobar.components.avro;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Bytes;
import dev.isobar.api.Row;
import dev.isobar.components.schema.ExactValues;
import dev.isobar.components.schema.MapValue;
import dev.isobar.components.schema.MessageLimits;
import dev.isobar.components.schema.UnreadableValue;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;
import org.apache.avro.generic.GenericData;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.jspecify.annotations.Nullable;

/**
 * Reads values as the schema that they were written with has them. A second schema can add aliases and defaults.
 *
 * <p>It calls Avro's decoder itself. Avro's datum reader has no limit on nesting, and when it resolves one schema against
 * another it ignores logical types, so it would take milliseconds for microseconds and move a decimal's point.
 */
final class AvroReader {
    private interface Part {
        @Nullable
        Object read(BinaryDecoder in, int depth) throws IOException, BadValueException;
    }

    private final MessageLimits limits = new MessageLimits();

    /** By the names of the written and the wanted record, since a record may hold itself. */
    private final Map<List<String>, Part> records = new HashMap<>();

    private final Part whole;
    private @Nullable BinaryDecoder reused;

    AvroReader(Schema written, @Nullable Schema wanted) {
        this.whole = part(written, wanted);
    }

    /** The one value that these bytes hold. */
    @Nullable
    Object read(byte[] message) throws BadValueException {
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(message, reused);
        reused = in;
        Object value = next(in);
        if (in.remainingBytes() > 0) {
            throw new BadValueException("it goes on after the end of its record, so it has another schema");
        }
        return value;
    }

    /** @param in must be on an array, since only then does it check a length before it allocates that much */
    @Nullable
    Object next(BinaryDecoder in) throws BadValueException {
        limits.reset();
        try {
            return whole.read(in, 0);
        } catch (EOFException e) {
            throw new BadValueException("it ends before its record does, so it is cut short or has another schema");
        } catch (IOException | AvroRuntimeException | UnsupportedOperationException e) {
            throw new BadValueException("it is not Avro with this schema: " + e.getMessage());
        }
    }

    private Part part(Schema written, @Nullable Schema wanted) {
        Schema alike = wanted == null ? null : counterpart(written, wanted);
        Part part = switch (written.getType()) {
            case NULL -> (in, depth) -> null;
            case UNION -> union(written, wanted);
            case RECORD -> record(written, alike);
            case ARRAY -> array(part(written.getElementType(), alike == null ? null : alike.getElementType()));
            case MAP -> map(part(written.getValueType(), alike == null ? null : alike.getValueType()));
            default -> scalar(written);
        };
        return (in, depth) -> {
            limits.count(depth);
            return part.read(in, depth);
        };
    }

    /** The one branch of {@code wanted} that is of the same kind, or among several the one of the same name. */
    private static @Nullable Schema counterpart(Schema written, Schema wanted) {
        List<Schema> alike = AvroTypes.branches(wanted).stream()
                .filter(branch -> branch.getType() == written.getType())
                .toList();
        return alike.stream()
                .filter(branch -> alike.size() == 1 || branch.getName().equals(written.getName()))
                .findFirst()
                .orElse(null);
    }

    private Part union(Schema written, @Nullable Schema wanted) {
        List<Part> branches =
                written.getTypes().stream().map(branch -> part(branch, wanted)).toList();
        return (in, depth) -> chosen(branches, in.readIndex()).read(in, depth);
    }

    private static <T> T chosen(List<T> choices, int index) throws IOException {
        if (index < 0 || index >= choices.size()) {
            throw new IOException("a union or an enum has no choice " + index);
        }
        return choices.get(index);
    }

    private Part record(Schema written, @Nullable Schema wanted) {
        List<String> key = List.of(written.getFullName(), wanted == null ? "" : wanted.getFullName());
        Part known = records.get(key);
        if (known != null) {
            return known;
        }
        List<Schema.Field> unmatched = new ArrayList<>(wanted == null ? List.of() : wanted.getFields());
        List<@Nullable Schema> counterparts = new ArrayList<>();
        List<String> names = new ArrayList<>();
        for (Schema.Field member : written.getFields()) {
            Optional<Schema.Field> match = unmatched.stream()
                    .filter(field -> field.name().equals(member.name())
                            || (field.aliases().contains(member.name()) && written.getField(field.name()) == null))
                    .findFirst();
            match.ifPresent(unmatched::remove);
            names.add(match.orElse(member).name());
            counterparts.add(match.map(Schema.Field::schema).orElse(null));
        }
        unmatched.removeIf(field -> !field.hasDefaultValue());
        unmatched.forEach(field -> names.add(field.name()));

        List<Part> members = new ArrayList<>();
        Part record = (in, depth) -> {
            List<@Nullable Object> values = new ArrayList<>(members.size());
            for (Part member : members) {
                values.add(member.read(in, depth + 1));
            }
            return new Row(names, values);
        };
        records.put(key, record);
        written.getFields().forEach(member -> members.add(part(member.schema(), counterparts.get(member.pos()))));
        for (Schema.Field field : unmatched) {
            Object value = defaultOf(field);
            members.add((in, depth) -> value);
        }
        return record;
    }

    private static @Nullable Object defaultOf(Schema.Field field) {
        try {
            byte[] encoded = AvroEncoder.bytes(field.schema(), GenericData.get().getDefaultValue(field));
            return new AvroReader(field.schema(), null).read(encoded);
        } catch (BadValueException | IOException | AvroRuntimeException e) {
            return new UnreadableValue("its default in the schema is invalid: " + e.getMessage());
        }
    }

    private static Part array(Part item) {
        return (in, depth) -> {
            List<@Nullable Object> items = new ArrayList<>();
            for (long block = in.readArrayStart(); block > 0; block = in.arrayNext()) {
                for (long i = 0; i < block; i++) {
                    items.add(item.read(in, depth + 1));
                }
            }
            return items;
        };
    }

    private static Part map(Part value) {
        return (in, depth) -> {
            Map<Object, @Nullable Object> entries = new LinkedHashMap<>();
            for (long block = in.readMapStart(); block > 0; block = in.mapNext()) {
                for (long i = 0; i < block; i++) {
                    if (!(ExactValues.fromUtf8(in.readBytes(null)) instanceof String key)) {
                        throw new IOException("a map's key is not UTF-8 text");
                    }
                    entries.put(key, value.read(in, depth + 1));
                }
            }
            return new MapValue(entries);
        };
    }

    private static Part scalar(Schema schema) {
        return switch (AvroScalar.of(schema)) {
            case BOOLEAN -> (in, depth) -> in.readBoolean();
            case INT -> (in, depth) -> (long) in.readInt();
            case LONG -> (in, depth) -> in.readLong();
            case FLOAT -> (in, depth) -> in.readFloat();
            case DOUBLE -> (in, depth) -> in.readDouble();
            case STRING -> (in, depth) -> ExactValues.fromUtf8(in.readBytes(null));
            case ENUM -> (in, depth) -> chosen(schema.getEnumSymbols(), in.readEnum());
            case BYTES -> (in, depth) -> Bytes.of(bytes(in, schema));
            case DECIMAL -> {
                int scale = ((LogicalTypes.Decimal) schema.getLogicalType()).getScale();
                yield (in, depth) -> ExactValues.decimal(bytes(in, schema), scale);
            }
            case BIG_DECIMAL ->
                (in, depth) -> {
                    BinaryDecoder parts = DecoderFactory.get().binaryDecoder(bytes(in, schema), null);
                    return ExactValues.decimal(bytes(parts, schema), parts.readInt());
                };
            case DATE -> (in, depth) -> LocalDate.ofEpochDay(in.readInt());
            case TIMESTAMP -> {
                ChronoUnit unit = AvroScalar.unit(schema);
                yield (in, depth) -> Instant.EPOCH.plus(in.readLong(), unit);
            }
            case LOCAL_TIMESTAMP -> {
                ChronoUnit unit = AvroScalar.unit(schema);
                yield (in, depth) -> DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                        Instant.EPOCH.plus(in.readLong(), unit).atOffset(ZoneOffset.UTC));
            }
            case TIME -> {
                ChronoUnit unit = AvroScalar.unit(schema);
                yield (in, depth) -> timeOfDay(in.readLong(), unit);
            }
            case FIXED_UUID ->
                (in, depth) -> {
                    ByteBuffer halves = ByteBuffer.wrap(bytes(in, schema));
                    return new UUID(halves.getLong(), halves.getLong()).toString();
                };
        };
    }

    private static Object timeOfDay(long count, ChronoUnit unit) {
        return count < 0 || count >= Duration.ofDays(1).dividedBy(unit.getDuration())
                ? new UnreadableValue(count + " is no time of day")
                : DateTimeFormatter.ISO_LOCAL_TIME.format(LocalTime.MIDNIGHT.plus(count, unit));
    }

    private static byte[] bytes(BinaryDecoder in, Schema schema) throws IOException {
        if (schema.getType() != Schema.Type.FIXED) {
            return in.readBytes(null).array();
        }
        if (schema.getFixedSize() > in.remainingBytes()) {
            throw new EOFException();
        }
        byte[] fixed = new byte[schema.getFixedSize()];
        in.readFixed(fixed);
        return fixed;
    }
}
