package dev.isobar.compiler.classes;

import dev.isobar.model.declaration.JavaText;

/**
 * The body of a method that makes one of the user's Java components.
 *
 * @param type what it returns
 * @param body it reads secrets from a variable named {@link #SECRETS}
 */
public record Construction(String type, String body, boolean isStateful) {
    public static final String SECRETS = "secrets";

    /** A Java expression for text that may hold secrets. */
    public static String text(String text) {
        String literal = JavaText.literal(text);
        return dev.isobar.model.declaration.Secrets.namesIn(text).isEmpty()
                ? literal
                : SECRETS + ".reveal(" + literal + ")";
    }
}
