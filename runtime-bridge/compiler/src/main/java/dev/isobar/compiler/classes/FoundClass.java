package dev.isobar.compiler.classes;

import dev.isobar.model.Component;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.own.ClassType;
import dev.isobar.model.own.Recipe;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A class that can be a card, in the project or one of its libraries.
 *
 * @param home the name of the jar that holds it, or {@link #THIS_PROJECT}
 * @param constructors shortest first, and never none
 */
public record FoundClass(
        String name, ClassType type, String home, List<MemberSignature> constructors, List<MemberSignature> setters) {
    /** The home of a class that is in the project's own sources. */
    public static final String THIS_PROJECT = "This project";

    public String simpleName() {
        return name.substring(name.lastIndexOf('.') + 1);
    }

    /** Such as {@code split-words} for {@code SplitWords}. */
    public static String idFor(String simpleName) {
        String id = simpleName.replaceAll("(?<=[\\p{Ll}\\d])(?=\\p{Lu})", "-").toLowerCase(Locale.ROOT);
        return Component.faultInId(id + "-99").isEmpty() ? id : "component";
    }

    /** A card for it, with a row to fill in for each argument of its shortest constructor. */
    public Component card() {
        return Component.of(idFor(simpleName()), type)
                .with(Recipe.CLASS, new Value.Text(name))
                .with(Recipe.ARGUMENTS, rowsFor(constructors.get(0)));
    }

    public static Value.Rows rowsFor(MemberSignature constructor) {
        return new Value.Rows(constructor.parameters().stream()
                .map(parameter -> Map.of(Recipe.LABEL.key(), parameter.name()))
                .toList());
    }
}
