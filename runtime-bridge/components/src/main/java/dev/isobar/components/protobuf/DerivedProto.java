package dev.isobar.components.protobuf;

import static java.util.stream.Collectors.joining;

import com.squareup.wire.schema.internal.parser.FieldElement;
import com.squareup.wire.schema.internal.parser.MessageElement;
import com.squareup.wire.schema.internal.parser.TypeElement;
import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.components.schema.SchemaException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The .proto text for a row's fields. A field keeps the number that it has in the subject's previous version, and no number
 * is used again, since consumers know fields only by their numbers.
 */
final class DerivedProto {
    static final String PACKAGE = "isobar";

    /** Starts the name of a message that holds what Protobuf cannot: a list that is missing or in a list, or a null item. */
    static final String WRAPPER = "Wrapper_";

    private static final String RECORD = "Record";
    private static final Pattern NAME = Pattern.compile("[A-Za-z_]\\w*");

    private final Set<String> imports = new TreeSet<>();

    private DerivedProto() {}

    /** @param message the name of the message, or empty */
    static String text(Type.RecordOf row, String message, Optional<String> previous) throws SchemaException {
        String name = message.isEmpty() ? RECORD : message.replaceFirst("^" + PACKAGE + "\\.", "");
        List<TypeElement> earlier = previous.isEmpty()
                ? List.of()
                : ProtoText.parse("the subject's schema", previous.get()).getTypes();
        DerivedProto derived = new DerivedProto();
        String definition = derived.message(name, row.fields(), earlier);
        return "syntax = \"proto3\";\npackage " + PACKAGE + ";\n\n"
                + derived.imports.stream()
                        .map(path -> "import \"" + path + "\";\n")
                        .collect(joining())
                + definition;
    }

    /** @param earlier the types that the previous version has in the same place */
    private String message(String name, List<Field> fields, List<TypeElement> earlier) throws SchemaException {
        Map<String, Integer> numbers = new HashMap<>();
        List<TypeElement> earlierNested = List.of();
        int highest = 0;
        for (TypeElement type : earlier) {
            if (type instanceof MessageElement before && before.getName().equals(name)) {
                before.getFields().forEach(field -> numbers.put(field.getName(), field.getTag()));
                earlierNested = before.getNestedTypes();
                highest = highestNumber(before);
            }
        }
        StringBuilder body = new StringBuilder();
        StringBuilder nested = new StringBuilder();
        Set<Integer> used = new HashSet<>();
        for (Field field : fields) {
            int number = numbers.containsKey(field.name()) ? numbers.get(field.name()) : ++highest;
            used.add(number);
            body.append(
                    "%s %s = %s;\n".formatted(declared(field, nested, earlierNested), checked(field.name()), number));
        }
        if (highest > 0 && !used.contains(highest)) {
            body.append("reserved ").append(highest).append(";\n");
        }
        return "message " + checked(name) + " {\n"
                + body.append(nested).toString().indent(2) + "}\n";
    }

    private static int highestNumber(MessageElement message) {
        return Stream.concat(
                        message.getFields().stream().map(FieldElement::getTag),
                        message.getReserveds().stream().flatMap(reserved -> reserved.getValues().stream()))
                .mapToInt(value -> value instanceof Integer number ? number : 0)
                .max()
                .orElse(0);
    }

    private static String checked(String name) throws SchemaException {
        if (!NAME.matcher(name).matches()) {
            throw new SchemaException("No Protobuf schema can be derived for " + name
                    + ", since its names have only A to Z, digits and _");
        }
        return name;
    }

    /** A field's label and type. The messages that it needs are added to {@code nested}. */
    private String declared(Field field, StringBuilder nested, List<TypeElement> earlier) throws SchemaException {
        if (!(field.type() instanceof Type.ListOf list)) {
            return (field.optional() ? "optional " : "") + type(field.name(), field.type(), nested, earlier);
        } else if (field.optional()) {
            return wrapper(field.name(), Field.of("value", list), nested, earlier);
        } else if (list.optional() || list.item() instanceof Type.ListOf) {
            return "repeated "
                    + wrapper(field.name(), new Field("value", list.item(), list.optional()), nested, earlier);
        }
        return "repeated " + type(field.name(), list.item(), nested, earlier);
    }

    private String wrapper(String field, Field value, StringBuilder nested, List<TypeElement> earlier)
            throws SchemaException {
        nested.append(message(WRAPPER + field, List.of(value), earlier));
        return WRAPPER + field;
    }

    private String type(String field, Type type, StringBuilder nested, List<TypeElement> earlier)
            throws SchemaException {
        return switch (type.kind()) {
            case STRING, OBJECT -> "string";
            case LONG -> "int64";
            case DOUBLE -> "double";
            case BOOLEAN -> "bool";
            case BYTES -> "bytes";
            case DECIMAL -> imported("confluent/type/decimal.proto", ".confluent.type.Decimal");
            case DATE -> imported("google/type/date.proto", ".google.type.Date");
            case TIMESTAMP -> imported("google/protobuf/timestamp.proto", ".google.protobuf.Timestamp");
            case RECORD -> {
                nested.append(message(RECORD + "_" + field, ((Type.RecordOf) type).fields(), earlier));
                yield RECORD + "_" + field;
            }
            case LIST -> throw new IllegalArgumentException("A list is a label, and not a type");
        };
    }

    private String imported(String path, String type) {
        imports.add(path);
        return type;
    }
}
