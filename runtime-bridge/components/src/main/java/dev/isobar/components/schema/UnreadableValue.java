package dev.isobar.components.schema;

/** Stands for a value that no field can hold, such as the 30th of February. It rejects the message only if it is wanted. */
public record UnreadableValue(String reason) {}
