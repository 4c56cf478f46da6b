package dev.isobar.model.declaration;

import dev.isobar.api.Type;
import dev.isobar.model.schema.Schema;

/**
 * Java that the user wrote, the fields that it may use as variables, and the type that it must give.
 *
 * @param optional whether it may give null
 */
public record Expression(ResolvedText source, Schema scope, Type result, boolean optional) {
    public Expression(String text, Schema scope, Type result) {
        this(ResolvedText.of(text), scope, result, false);
    }

    public String text() {
        return source.text();
    }

    public Expression withText(String text) {
        return new Expression(ResolvedText.of(text), scope, result, optional);
    }
}
