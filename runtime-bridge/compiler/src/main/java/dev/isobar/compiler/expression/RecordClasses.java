package dev.isobar.compiler.expression;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * A class for each type of record in an expression, so that javac checks {@code customer.country}. They exist only for
 * the check: in generated code a record is a {@code Row}.
 */
final class RecordClasses {
    /** A method can have 255 parameters, of which a long or a double counts as two. */
    static final int MAX_ARGUMENTS = 127;

    private static final String PREFIX = "$Record";
    private static final Pattern NAME = Pattern.compile("(?:\\$Expression\\d+\\.)?\\$Record(\\d{1,9})");
    private static final int LONGEST_SPELLING = 200;

    private final List<Type.RecordOf> types = new ArrayList<>();
    private final int inResult;

    RecordClasses(Type result, List<Type> fields) {
        add(result);
        inResult = types.size();
        fields.forEach(this::add);
    }

    private void add(Type type) {
        if (type instanceof Type.ListOf list) {
            add(list.item());
        } else if (type instanceof Type.RecordOf record && !types.contains(record)) {
            types.add(record);
            record.fields().forEach(field -> add(field.type()));
        }
    }

    /** The records that the expression's result is or holds. */
    List<Type.RecordOf> inResult() {
        return types.subList(0, inResult);
    }

    String javaType(Type type, boolean boxed) {
        if (type instanceof Type.ListOf list) {
            return "java.util.List<" + javaType(list.item(), true) + ">";
        }
        return type instanceof Type.RecordOf
                ? PREFIX + types.indexOf(type)
                : type.javaType(boxed).getName();
    }

    Optional<Type.RecordOf> named(CharSequence className) {
        Matcher name = NAME.matcher(className);
        return name.matches() && Integer.parseInt(name.group(1)) < types.size()
                ? Optional.of(types.get(Integer.parseInt(name.group(1))))
                : Optional.empty();
    }

    String declarations() {
        return IntStream.range(0, types.size()).mapToObj(this::declaration).collect(joining());
    }

    private String declaration(int index) {
        List<String> members = types.get(index).fields().stream()
                .map(field -> javaType(field.type(), field.optional()) + " " + field.name())
                .toList();
        String factory = index < inResult && members.size() <= MAX_ARGUMENTS
                ? "static native " + PREFIX + index + " of(" + String.join(", ", members) + ");"
                : "";
        return members.stream()
                .map(member -> "final " + member + " = $any();")
                .collect(joining("", "static final class " + PREFIX + index + " {" + factory, "}"));
    }

    /** A message of javac's, with each of these classes spelled as a drawing spells its type. */
    String respelled(String message) {
        return NAME.matcher(message).replaceAll(name -> {
            String spelling = named(name.group()).map(String::valueOf).orElse("record");
            return spelling.length() > LONGEST_SPELLING ? spelling.substring(0, LONGEST_SPELLING) + "...>" : spelling;
        });
    }
}
