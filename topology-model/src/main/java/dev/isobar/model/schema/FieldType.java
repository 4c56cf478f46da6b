package dev.isobar.model.schema;

import java.time.Instant;
import java.util.Locale;

/** The kinds of value that a field can hold. */
public enum FieldType {
    STRING(String.class, String.class),
    LONG(long.class, Long.class),
    DOUBLE(double.class, Double.class),
    BOOLEAN(boolean.class, Boolean.class),
    TIMESTAMP(Instant.class, Instant.class),
    /** Anything else that the user's code emits. */
    OBJECT(Object.class, Object.class);

    private final Class<?> present;
    private final Class<?> optional;

    FieldType(Class<?> present, Class<?> optional) {
        this.present = present;
        this.optional = optional;
    }

    /** Its spelling in the topology file and the inspector. */
    public String word() {
        return name().toLowerCase(Locale.ROOT);
    }

    /** What an expression sees: a primitive where there is one, unless the value may be missing. */
    public Class<?> javaType(boolean mayBeMissing) {
        return mayBeMissing ? optional : present;
    }
}
