package dev.isobar.components.schema;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Type;

/** Turns a field's value into what Avro's or Protobuf's library takes for one place in a schema. */
public interface ValueWriter {
    Object write(Object value) throws BadValueException;

    /** Makes a writer for values of one type. */
    interface Factory {
        ValueWriter of(Type type) throws SchemaException;
    }

    /** This writer, if a field's type can be written as the type that it takes. {@code holder} is the schema's word for that. */
    static ValueWriter taking(Type taken, Type field, String holder, ValueWriter writer) throws SchemaException {
        if (!ExactValues.isWritable(field, taken)) {
            throw mismatch(field, holder);
        }
        return writer;
    }

    static SchemaException mismatch(Type field, String holder) {
        return new SchemaException("it is " + field + " here, and " + holder + " in the schema");
    }

    static BadValueException missing() {
        return new BadValueException("there is no value, and the schema needs one");
    }
}
