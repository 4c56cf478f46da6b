package dev.isobar.model.own;

import dev.isobar.model.Component;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.lang.model.SourceVersion;
import org.apache.commons.lang3.StringUtils;

/**
 * How one Java object is made: a constructor or a static factory, and then calls. It can express what a Flux definition
 * can.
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
    public static final Property OBJECTS =
            table("objects", "Objects", "Made first, in this order, for arguments that are more than values.");

    /** A constructor, and no calls. */
    public static Recipe ofClass(String className, Argument... arguments) {
        return new Recipe(className, "", List.of(arguments), List.of());
    }

    /**
     * A setter, another method, or a public field.
     *
     * @param isProperty whether it is named as a bean's property is, and not as a method
     */
    public record Call(String name, List<Argument> arguments, boolean isProperty) {
        private static final Pattern METHOD = Pattern.compile("(set|with)\\p{Lu}.*");

        static Call of(String name, Argument value) {
            return new Call(
                    name,
                    value.spread(),
                    !(value instanceof Argument.Several)
                            && !METHOD.matcher(name).matches());
        }

        /** The method that Flux calls for a property of this name. */
        public String setter() {
            return "set" + StringUtils.capitalize(name);
        }

        private Argument.Entry entry() {
            Call call = isProperty && METHOD.matcher(name).matches() ? new Call(setter(), arguments, false) : this;
            boolean alone =
                    arguments.size() == 1 && of(call.name, arguments.get(0)).equals(call);
            return new Argument.Entry(
                    new Argument.Word(call.name), alone ? arguments.get(0) : new Argument.Several(arguments));
        }
    }

    /** An object that arguments can refer to. */
    public record Named(String name, Recipe recipe) {
        /** As a row of a table of objects. */
        public Map<String, String> row() {
            List<Argument> arguments = recipe.arguments();
            Map<String, String> cells = new HashMap<>(
                    Map.of(OBJECT_NAME.key(), name, CLASS.key(), recipe.className(), FACTORY.key(), recipe.factory()));
            if (!arguments.isEmpty()) {
                cells.put(
                        OBJECT_ARGUMENTS.key(),
                        (arguments.size() == 1 ? arguments.get(0) : new Argument.Several(arguments)).spelling());
            }
            if (!recipe.calls().isEmpty()) {
                List<Argument.Entry> setters =
                        recipe.calls().stream().map(Call::entry).toList();
                cells.put(OBJECT_SETTERS.key(), new Argument.Entries(setters).spelling());
            }
            cells.remove(FACTORY.key(), "");
            return cells;
        }
    }

    static Property table(String key, String label, String help) {
        return Property.optional(key, label, Kind.TABLE, help)
                .withColumns(OBJECT_NAME, CLASS, FACTORY, OBJECT_ARGUMENTS, OBJECT_SETTERS);
    }

    /** Writes this recipe into the properties of a card. The inverse of {@link #of}. */
    public Component on(Component card) {
        List<Map<String, String>> argumentRows = arguments.stream()
                .map(value -> Map.of(VALUE.key(), value.spelling()))
                .toList();
        List<Map<String, String>> setterRows = calls.stream()
                .map(Call::entry)
                .map(call -> Map.of(
                        SETTER.key(),
                        call.key().spelling(),
                        VALUE.key(),
                        call.value().spelling()))
                .toList();
        return card.with(CLASS, new Value.Text(className))
                .with(FACTORY, new Value.Text(factory))
                .with(ARGUMENTS, new Value.Rows(argumentRows))
                .with(SETTERS, new Value.Rows(setterRows));
    }

    /** The recipe of a card's own class. The card's values must have passed the checks. */
    public static Recipe of(Values values) {
        return new Recipe(
                values.text(CLASS).strip(),
                values.text(FACTORY).strip(),
                values.rows(ARGUMENTS).stream().map(row -> row.argument(VALUE)).toList(),
                values.rows(SETTERS).stream()
                        .map(row -> Call.of(row.text(SETTER).strip(), row.argument(VALUE)))
                        .toList());
    }

    /** Throws an {@link IllegalArgumentException} where setters are not written as a map. */
    public static List<Named> objects(Values values) {
        return named(values, OBJECTS);
    }

    /** As {@link #objects}, for any table of objects. */
    public static List<Named> named(Values values, Property table) {
        return values.rows(table).stream()
                .map(row -> new Named(
                        row.text(OBJECT_NAME).strip(),
                        new Recipe(
                                row.text(CLASS).strip(),
                                row.text(FACTORY).strip(),
                                row.get(OBJECT_ARGUMENTS).isEmpty()
                                        ? List.of()
                                        : row.argument(OBJECT_ARGUMENTS).spread(),
                                row.get(OBJECT_SETTERS).isEmpty() ? List.of() : calls(row.argument(OBJECT_SETTERS)))))
                .toList();
    }

    private static List<Call> calls(Argument setters) {
        if (!(setters instanceof Argument.Entries map)) {
            throw new IllegalArgumentException("Write an object's setters as {name: value, name: value}");
        }
        return map.entries().stream()
                .map(entry -> Call.of(entry.key().plain().orElse(""), entry.value()))
                .toList();
    }

    /**
     * Whether this is a valid class name with a package. The topology's class cannot use a class in the default
     * package.
     */
    public static boolean isClassName(String name) {
        return name.contains(".")
                && SourceVersion.isName(name)
                && name.chars().noneMatch(Character::isIdentifierIgnorable);
    }

    /** Its own arguments, then those of its calls. */
    public Stream<Argument> allArguments() {
        return Stream.concat(arguments.stream(), calls.stream().flatMap(call -> call.arguments().stream()));
    }

    /** The names of the objects that it is given. */
    public Stream<String> references() {
        return allArguments()
                .flatMap(Argument::walk)
                .flatMap(part ->
                        part instanceof Argument.Reference reference ? Stream.of(reference.name()) : Stream.empty());
    }

    /** Whether it is a list of objects and nothing else. */
    public static boolean isReferenceList(Argument argument) {
        return argument instanceof Argument.Items list
                && !list.items().isEmpty()
                && list.items().stream().allMatch(Argument.Reference.class::isInstance);
    }
}
