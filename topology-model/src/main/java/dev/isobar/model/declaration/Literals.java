package dev.isobar.model.declaration;

/**
 * Writes values as Java. Each method returns a literal, except in a Maven export, where it reads from the arguments the
 * parameters that went into the value. Call it only for code that is really generated.
 */
public interface Literals {
    /** Writes nothing but literals. */
    Literals CONSTANT = new Literals() {
        @Override
        public String text(ResolvedText text) {
            return JavaText.literal(text.text());
        }

        @Override
        public String constant(ResolvedText source, Object value) {
            return value + (value instanceof Long ? "L" : "");
        }
    };

    /** A {@code String} expression. */
    String text(ResolvedText text);

    /** An expression for the {@code Integer}, {@code Long}, {@code Double} or {@code Boolean} that was parsed from {@code source}. */
    String constant(ResolvedText source, Object value);
}
