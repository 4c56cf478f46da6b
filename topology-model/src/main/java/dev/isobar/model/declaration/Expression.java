package dev.isobar.model.declaration;

import dev.isobar.model.schema.Schema;

/** Java that the user wrote, the fields that it may use as variables, and the type that it must give. */
public record Expression(String text, Schema scope, Class<?> result) {}
