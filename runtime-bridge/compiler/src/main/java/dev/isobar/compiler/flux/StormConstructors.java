package dev.isobar.compiler.flux;

import dev.isobar.model.declaration.Argument;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.flux.Definition;
import dev.isobar.model.own.Recipe;
import java.lang.reflect.Constructor;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Finds a call that Java would take and Flux refuses, among the classes of Storm and the JDK. It makes no object. */
public final class StormConstructors {
    private StormConstructors() {}

    /** Flux does not gather loose arguments into a variable-length parameter. */
    public static void check(Definition definition) throws FormatException {
        Recipe recipe = definition.recipe();
        List<Argument> arguments = recipe.arguments();
        if (!recipe.className().matches("(java|org\\.apache\\.storm)\\.[\\w.$]+")
                || !recipe.factory().isEmpty()
                || arguments.isEmpty()
                || !arguments.stream()
                        .allMatch(argument -> argument.plain()
                                .filter(text -> !text.contains("${"))
                                .isPresent())) {
            return;
        }
        List<Constructor<?>> constructors;
        try {
            constructors = List.of(Class.forName(recipe.className(), false, StormConstructors.class.getClassLoader())
                    .getConstructors());
        } catch (ClassNotFoundException | LinkageError inALibrary) {
            return;
        }
        boolean takesThem = constructors.stream()
                .anyMatch(constructor -> constructor.getParameterCount() == arguments.size()
                        && Stream.of(constructor.getParameterTypes())
                                .noneMatch(type -> type.isArray() || Collection.class.isAssignableFrom(type)));
        if (!takesThem && constructors.stream().anyMatch(Constructor::isVarArgs)) {
            throw definition
                    .ofArguments()
                    .fault("The file is invalid: Flux finds no constructor of " + recipe.className() + " for "
                            + new Argument.Several(arguments).spelling()
                            + ". It takes a list there, so put the values in brackets");
        }
    }
}
