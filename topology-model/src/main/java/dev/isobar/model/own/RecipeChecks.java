package dev.isobar.model.own;

import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Secrets;
import java.util.Set;
import java.util.function.Consumer;

/** What can be said of recipes without their classes. */
public final class RecipeChecks {
    private RecipeChecks() {}

    /** {@code made} has the names of the objects that it may take. */
    public static void checkObject(Recipe recipe, Set<String> made, Consumer<String> fault) {
        checkClass(recipe, fault);
        checkReferences(recipe, made, fault);
        recipe.arguments().forEach(value -> checkPassword("", value, fault));
        recipe.calls().forEach(call -> call.arguments().forEach(value -> checkPassword(call.name(), value, fault)));
    }

    static void checkClass(Recipe recipe, Consumer<String> fault) {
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
        if (name.matches("(?i).*password")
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
