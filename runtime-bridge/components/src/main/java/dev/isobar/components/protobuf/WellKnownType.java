package dev.isobar.components.protobuf;

import com.google.protobuf.Descriptors.Descriptor;
import dev.isobar.api.Type;

/** The messages that stand for a plain value, and not for a record. */
enum WellKnownType {
    TIMESTAMP(Type.Scalar.TIMESTAMP),
    /** In seconds. */
    DURATION(Type.Scalar.DECIMAL),
    DATE(Type.Scalar.DATE),
    TEXT_DECIMAL(Type.Scalar.DECIMAL),
    BINARY_DECIMAL(Type.Scalar.DECIMAL),
    /** Google's Value, which is any value that JSON can have. */
    JSON_VALUE(Type.Scalar.STRING),
    /** Google's Struct and ListValue, whose one field is a map or a list of those. */
    JSON_CONTAINER(Type.Scalar.STRING),
    /** Stands for its one field, so that this can be missing, or be an item of a list. */
    WRAPPER(Type.Scalar.OBJECT),
    /** Any other message. */
    NONE(Type.Scalar.OBJECT);

    /** The type that holds its values, unless that depends on the message's fields. */
    final Type.Scalar type;

    WellKnownType(Type.Scalar type) {
        this.type = type;
    }

    static WellKnownType of(Descriptor message) {
        return switch (message.getFullName()) {
            case "google.protobuf.Timestamp" -> TIMESTAMP;
            case "google.protobuf.Duration" -> DURATION;
            case "google.type.Date" -> DATE;
            case "google.type.Decimal" -> TEXT_DECIMAL;
            case "confluent.type.Decimal" -> BINARY_DECIMAL;
            case "google.protobuf.Value" -> JSON_VALUE;
            case "google.protobuf.Struct", "google.protobuf.ListValue" -> JSON_CONTAINER;
            default -> isWrapper(message) ? WRAPPER : NONE;
        };
    }

    private static boolean isWrapper(Descriptor message) {
        String home = message.getFile().getPackage();
        return ((home.equals("google.protobuf") && message.getName().endsWith("Value"))
                        || (home.equals(DerivedProto.PACKAGE)
                                && message.getName().startsWith(DerivedProto.WRAPPER)))
                && message.getFields().size() == 1;
    }
}
