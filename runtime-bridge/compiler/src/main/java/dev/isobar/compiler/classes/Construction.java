package dev.isobar.compiler.classes;

import dev.isobar.model.own.Recipe;
import java.util.Map;
import java.util.Optional;

/**
 * The body of a method that makes one of the user's Java components.
 *
 * @param type what it returns
 * @param body it reads secrets from a variable named {@link #SECRETS}
 * @param inFlux each recipe in it as Flux must be given it: with exact names and types. Empty where Flux cannot make the calls
 */
public record Construction(String type, Snippet body, boolean isStateful, Map<Recipe, Optional<Recipe>> inFlux) {
    public static final String SECRETS = "secrets";

    /** The key of a grouping's construction. It cannot clash with a card's id, which starts with a letter or digit. */
    public static String keyOfGrouping(String object) {
        return "@" + object;
    }

    public static String keyOfHook(int row) {
        return "#" + row;
    }
}
