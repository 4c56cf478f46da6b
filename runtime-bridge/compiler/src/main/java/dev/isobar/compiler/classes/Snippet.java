package dev.isobar.compiler.classes;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Secrets;
import dev.isobar.model.declaration.Literals;
import dev.isobar.model.declaration.ResolvedText;
import java.util.List;

/** Java whose literals are written later, since an export reads some of them from its arguments. */
public interface Snippet {
    String write(Literals literals);

    static Snippet of(String java) {
        return literals -> java;
    }

    /** A {@code String} expression for text that may hold secrets. */
    static Snippet text(ResolvedText text) {
        Snippet literal = literals -> literals.text(text);
        return Secrets.namesIn(text.text()).isEmpty()
                ? literal
                : literal.between(Construction.SECRETS + ".reveal(", ")");
    }

    static Snippet join(String delimiter, List<Snippet> parts) {
        List<Snippet> copy = List.copyOf(parts);
        return literals -> copy.stream().map(part -> part.write(literals)).collect(joining(delimiter));
    }

    default Snippet between(String before, String after) {
        return literals -> before + write(literals) + after;
    }
}
