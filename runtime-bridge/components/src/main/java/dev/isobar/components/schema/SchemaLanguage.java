package dev.isobar.components.schema;

import java.util.Locale;

/** The kinds of schema that a registry holds, by its names for them. */
public enum SchemaLanguage {
    AVRO,
    PROTOBUF,
    JSON;

    /** Its spelling as a format in a drawing. */
    public String format() {
        return name().toLowerCase(Locale.ROOT);
    }
}
