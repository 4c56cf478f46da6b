package dev.isobar.components.schema;

import java.io.IOException;

/** A schema is invalid, or does not suit the fields. Trying again does not help. */
public final class SchemaException extends IOException {
    private static final long serialVersionUID = 1;

    public SchemaException(String message) {
        super(message);
    }

    public SchemaException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The same fault, with the field or file that it is in before its message. */
    public SchemaException in(String place) {
        return new SchemaException(place + ": " + getMessage(), this);
    }
}
