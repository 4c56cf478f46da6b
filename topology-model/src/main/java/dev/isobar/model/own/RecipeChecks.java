package dev.isobar.model.own;

import dev.isobar.api.Passwords;
import dev.isobar.api.Secrets;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** The checks of recipes that do not need their classes. */
public final class RecipeChecks {
    private RecipeChecks() {}

    /** For the properties that make a card's class. */
    static void checkCard(Values values, BiConsumer<Property, String> fault) {
        Consumer<String> inObjects = message -> fault.accept(Recipe.OBJECTS, message);
        Set<String> made = new HashSet<>();
        try {
            SharedTables.in(values).values().forEach(object -> made.add(object.name()));
            for (Recipe.Named object : Recipe.objects(values)) {
                checkObject(object.recipe(), made, inObjects);
                if (!made.add(object.name())) {
                    inObjects.accept("Two objects are named " + object.name());
                }
            }
            checkClass(Recipe.of(values), message -> fault.accept(Recipe.CLASS, message));
            checkReferences(Recipe.of(values), made, inObjects);
        } catch (IllegalArgumentException e) {
            inObjects.accept(String.valueOf(e.getMessage()));
        }
        for (Property table : List.of(Recipe.ARGUMENTS, Recipe.SETTERS)) {
            Property name = table.columns().get(0);
            values.rows(table)
                    .forEach(row -> checkPassword(
                            row.text(name),
                            Argument.parse(row.text(Recipe.VALUE)),
                            message -> fault.accept(table, message)));
        }
    }

    /** Checks one object. {@code made} has the names of the earlier objects, which it may refer to. */
    public static void checkObject(Recipe recipe, Set<String> made, Consumer<String> fault) {
        checkClass(recipe, fault);
        checkReferences(recipe, made, fault);
        recipe.arguments().forEach(value -> checkPassword("", value, fault));
        recipe.calls().forEach(call -> call.arguments().forEach(value -> checkPassword(call.name(), value, fault)));
    }

    private static void checkClass(Recipe recipe, Consumer<String> fault) {
        if (!Recipe.isClassName(recipe.className())) {
            fault.accept("\"" + recipe.className() + "\" is not the name of a class with its package");
        }
    }

    static void checkReferences(Recipe recipe, Set<String> made, Consumer<String> fault) {
        recipe.references()
                .filter(name -> !made.contains(name))
                .forEach(name -> fault.accept("No object named " + name + " is made before it is used"));
    }

    static void checkPassword(String name, Argument value, Consumer<String> fault) {
        if (Passwords.isUnambiguousName(name)
                && value.plain()
                        .filter(text -> !text.matches("null|true|false|")
                                && Secrets.namesIn(text).isEmpty())
                        .isPresent()) {
            fault.accept(name + " must be written ${secret:name}, so that its value stays out of the project");
        }
        if (value instanceof Argument.Entries map) {
            map.entries().forEach(entry -> checkPassword(entry.key().plain().orElse(""), entry.value(), fault));
        }
    }
}
