package dev.isobar.model.declaration;

import dev.isobar.model.schema.Schema;

/** Java that the user wrote, the fields that it may use as variables, and the type that it must give. */
public record Expression(ResolvedText source, Schema scope, Class<?> result) {
    public Expression(String text, Schema scope, Class<?> result) {
        this(ResolvedText.of(text), scope, result);
    }

    public String text() {
        return source.text();
    }
}
