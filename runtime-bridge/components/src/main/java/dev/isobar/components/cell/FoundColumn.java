package dev.isobar.components.cell;

import dev.isobar.api.Type;

/** A column, with the narrowest type that holds its first values. */
public record FoundColumn(String title, Type type, boolean optional) {}
