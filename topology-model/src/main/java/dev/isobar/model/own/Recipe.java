package dev.isobar.model.own;

import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Values;
import java.util.List;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;

/**
 * How one Java object is made: a constructor or a static factory, and then calls. It says what Flux can say.
 *
 * @param factory empty for a constructor
 */
public record Recipe(String className, String factory, List<Argument> arguments, List<Call> calls) {
    private static final String SPELLING = "Text, a number, true, false or null; [a, b] for a list or an array;"
            + " {key: value} for a map; @name for one of the objects.";

    public static final Property CLASS = Property.required(
            "class", "Class", Kind.TEXT, "With its package. It is under src/main/java, or in a library.");
    public static final Property FACTORY = Property.optional(
            "factory", "Factory", Kind.TEXT, "A static method of the class, to call in place of a constructor.");
    public static final Property LABEL =
            Property.optional("name", "Name", Kind.TEXT, "Only a reminder: arguments are passed in order.");
    public static final Property VALUE = Property.required("value", "Value", Kind.ARGUMENT, SPELLING);
    public static final Property ARGUMENTS = Property.optional(
                    "arguments", "Arguments", Kind.TABLE, "Passed to the constructor, in this order.")
            .withColumns(LABEL, VALUE);
    public static final Property SETTER = Property.required(
            "name", "Name", Kind.TEXT, "size calls setSize, withSize or size, or else sets the public field size.");
    public static final Property SETTERS = Property.optional(
                    "setters",
                    "Setters",
                    Kind.TABLE,
                    "Called in this order. Write (a, b) for several arguments, () for none.")
            .withColumns(SETTER, VALUE);

    private static final Property OBJECT_NAME = Property.required("name", "Name", Kind.TEXT, "Pass it as @name.");
    private static final Property OBJECT_ARGUMENTS =
            Property.optional("arguments", "Arguments", Kind.ARGUMENT, "One value, or (a, b) for several.");
    private static final Property OBJECT_SETTERS =
            Property.optional("setters", "Setters", Kind.ARGUMENT, "Such as {size: 3, withRange: (1, 9)}.");
    public static final Property OBJECTS = Property.optional(
                    "objects",
                    "Objects",
                    Kind.TABLE,
                    "Made first, in this order, for arguments that are more than values.")
            .withColumns(OBJECT_NAME, CLASS, FACTORY, OBJECT_ARGUMENTS, OBJECT_SETTERS);

    /** A setter, another method, or a public field. */
    public record Call(String name, List<Argument> arguments) {}

    /** An object that arguments can refer to. */
    public record Named(String name, Recipe recipe) {}

    /** The component itself. Its values must have passed the checks. */
    public static Recipe of(Values values) {
        return new Recipe(
                values.text(CLASS).strip(),
                values.text(FACTORY).strip(),
                values.rows(ARGUMENTS).stream()
                        .map(row -> Argument.parse(row.text(VALUE)))
                        .toList(),
                values.rows(SETTERS).stream()
                        .map(row -> new Call(
                                row.text(SETTER).strip(),
                                Argument.parse(row.text(VALUE)).spread()))
                        .toList());
    }

    /** Throws an {@link IllegalArgumentException} where setters are not written as a map. */
    public static List<Named> objects(Values values) {
        return values.rows(OBJECTS).stream()
                .map(row -> new Named(
                        row.text(OBJECT_NAME).strip(),
                        new Recipe(
                                row.text(CLASS).strip(),
                                row.text(FACTORY).strip(),
                                row.get(OBJECT_ARGUMENTS).isEmpty()
                                        ? List.of()
                                        : Argument.parse(row.text(OBJECT_ARGUMENTS))
                                                .spread(),
                                row.get(OBJECT_SETTERS).isEmpty() ? List.of() : calls(row.text(OBJECT_SETTERS)))))
                .toList();
    }

    private static List<Call> calls(String text) {
        if (!(Argument.parse(text) instanceof Argument.Entries map)) {
            throw new IllegalArgumentException("Write an object's setters as {name: value, name: value}");
        }
        return map.entries().stream()
                .map(entry ->
                        new Call(entry.key().plain().orElse(""), entry.value().spread()))
                .toList();
    }

    /** Whether Java could name a class so. One with no package cannot be used from the topology's class. */
    public static boolean isClassName(String name) {
        return name.contains(".")
                && SourceVersion.isName(name)
                && name.chars().noneMatch(Character::isIdentifierIgnorable);
    }

    /** The names of the objects that it is given. */
    public Stream<String> references() {
        return Stream.concat(arguments.stream(), calls.stream().flatMap(call -> call.arguments().stream()))
                .flatMap(Argument::walk)
                .flatMap(part ->
                        part instanceof Argument.Reference reference ? Stream.of(reference.name()) : Stream.empty());
    }
}
