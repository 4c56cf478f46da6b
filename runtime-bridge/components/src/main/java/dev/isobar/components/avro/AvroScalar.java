package dev.isobar.components.avro;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Type;
import java.time.temporal.ChronoUnit;
import org.apache.avro.LogicalType;
import org.apache.avro.Schema;

/** Avro's types that have no parts, the logical ones included, each with the type that holds its values. */
enum AvroScalar {
    BOOLEAN(Type.Scalar.BOOLEAN),
    INT(Type.Scalar.LONG),
    LONG(Type.Scalar.LONG),
    FLOAT(Type.Scalar.DOUBLE),
    DOUBLE(Type.Scalar.DOUBLE),
    STRING(Type.Scalar.STRING),
    ENUM(Type.Scalar.STRING),
    BYTES(Type.Scalar.BYTES),
    DECIMAL(Type.Scalar.DECIMAL),
    BIG_DECIMAL(Type.Scalar.DECIMAL),
    DATE(Type.Scalar.DATE),
    TIMESTAMP(Type.Scalar.TIMESTAMP),
    /** Has no zone, so it is no instant. Its text is such as 2024-03-31T02:30:00. */
    LOCAL_TIMESTAMP(Type.Scalar.STRING),
    TIME(Type.Scalar.STRING),
    /** A UUID in 16 bytes. One in a string is a plain {@link #STRING}. */
    FIXED_UUID(Type.Scalar.STRING);

    final Type.Scalar type;

    AvroScalar(Type.Scalar type) {
        this.type = type;
    }

    /** As Avro's specification says, a logical type that is unknown or invalid counts as the type beneath it. */
    static AvroScalar of(Schema schema) {
        LogicalType logical = schema.getLogicalType();
        return switch (logical == null ? "" : logical.getName().replaceFirst("-(millis|micros|nanos)$", "")) {
            case "decimal" -> DECIMAL;
            case "big-decimal" -> BIG_DECIMAL;
            case "date" -> DATE;
            case "timestamp" -> TIMESTAMP;
            case "local-timestamp" -> LOCAL_TIMESTAMP;
            case "time" -> TIME;
            case "uuid" -> schema.getType() == Schema.Type.FIXED ? FIXED_UUID : STRING;
            default ->
                schema.getType() == Schema.Type.FIXED
                        ? BYTES
                        : valueOf(schema.getType().name());
        };
    }

    /** What a time or a timestamp counts. */
    static ChronoUnit unit(Schema schema) {
        String name = schema.getLogicalType().getName();
        return name.endsWith("millis")
                ? ChronoUnit.MILLIS
                : name.endsWith("micros") ? ChronoUnit.MICROS : ChronoUnit.NANOS;
    }

    /** What messages call a schema's type. */
    static String label(Schema schema) {
        if (schema.isUnion()) {
            return schema.getTypes().stream().map(AvroScalar::label).collect(joining(" or "));
        }
        return schema.getLogicalType() == null
                ? schema.getType().getName()
                : schema.getLogicalType().getName();
    }
}
