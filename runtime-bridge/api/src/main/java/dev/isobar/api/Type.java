package dev.isobar.api;

import static java.util.stream.Collectors.joining;

import java.io.Serializable;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/**
 * The type of a field. Its {@code toString()} is its spelling in a drawing, such as {@code decimal} or
 * {@code list<record<sku: string, note: string?>>}.
 *
 * <p>This interface has no default method, so that its constants and {@link Scalar} can be initialised in any order.
 */
@PublicApi
public sealed interface Type extends Serializable {
    Type STRING = Scalar.STRING;
    Type LONG = Scalar.LONG;
    Type DOUBLE = Scalar.DOUBLE;
    Type DECIMAL = Scalar.DECIMAL;
    Type BOOLEAN = Scalar.BOOLEAN;
    Type DATE = Scalar.DATE;
    Type TIMESTAMP = Scalar.TIMESTAMP;
    Type BYTES = Scalar.BYTES;
    Type OBJECT = Scalar.OBJECT;

    /** How deep lists and records can be nested. */
    int MAX_DEPTH = 16;

    /** A type without its parts, to switch on. */
    enum Kind {
        STRING,
        LONG,
        DOUBLE,
        DECIMAL,
        BOOLEAN,
        DATE,
        TIMESTAMP,
        BYTES,
        OBJECT,
        LIST,
        RECORD
    }

    /** The type with this spelling. Throws an {@link IllegalArgumentException} that says what is wrong with any other text. */
    static Type of(String spelling) {
        return TypeParser.type(spelling);
    }

    Kind kind();

    /** Whether it is of this kind, or has an item or a member of it at any depth. */
    boolean contains(Kind kind);

    /** The class of its values. For a value that cannot be missing, that is the primitive class where there is one. */
    Class<?> javaType(boolean mayBeMissing);

    /** A type with no parts. */
    enum Scalar implements Type {
        STRING(String.class, String.class),
        LONG(long.class, Long.class),
        DOUBLE(double.class, Double.class),
        /** An exact number. A value keeps its scale, so 12.50 is written as 12.50, but it equals 12.5. */
        DECIMAL(BigDecimal.class, BigDecimal.class),
        BOOLEAN(boolean.class, Boolean.class),
        /** A day of the calendar, in no zone. */
        DATE(LocalDate.class, LocalDate.class),
        TIMESTAMP(Instant.class, Instant.class),
        BYTES(Bytes.class, Bytes.class),
        /** Anything else that the user's code emits. */
        OBJECT(Object.class, Object.class);

        private final Kind kind = Kind.valueOf(name());
        private final Class<?> present;
        private final Class<?> optional;

        Scalar(Class<?> present, Class<?> optional) {
            this.present = present;
            this.optional = optional;
        }

        @Override
        public Kind kind() {
            return kind;
        }

        @Override
        public boolean contains(Kind wanted) {
            return kind == wanted;
        }

        @Override
        public Class<?> javaType(boolean mayBeMissing) {
            return mayBeMissing ? optional : present;
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /**
     * A list. In a tuple its value is an {@code ArrayList}, which Storm can send, and which no one may change.
     *
     * @param optional whether an item can be null
     */
    record ListOf(Type item, boolean optional) implements Type {
        @Override
        public Kind kind() {
            return Kind.LIST;
        }

        @Override
        public boolean contains(Kind kind) {
            return kind == Kind.LIST || item.contains(kind);
        }

        @Override
        public Class<?> javaType(boolean mayBeMissing) {
            return List.class;
        }

        @Override
        public String toString() {
            return "list<" + item + (optional ? "?>" : ">");
        }
    }

    /** A nested record. Its value is a {@link Row} with these fields, in this order. */
    record RecordOf(List<Field> fields) implements Type {
        public RecordOf {
            fields = List.copyOf(fields);
        }

        public List<String> names() {
            return fields.stream().map(Field::name).toList();
        }

        public Optional<Field> field(String name) {
            return fields.stream().filter(field -> field.name().equals(name)).findFirst();
        }

        @Override
        public Kind kind() {
            return Kind.RECORD;
        }

        @Override
        public boolean contains(Kind kind) {
            return kind == Kind.RECORD
                    || fields.stream().anyMatch(field -> field.type().contains(kind));
        }

        @Override
        public Class<?> javaType(boolean mayBeMissing) {
            return Row.class;
        }

        @Override
        public String toString() {
            return fields.stream().map(Field::toString).collect(joining(", ", "record<", ">"));
        }
    }
}
