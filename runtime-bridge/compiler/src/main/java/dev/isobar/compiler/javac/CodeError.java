package dev.isobar.compiler.javac;

/** An error, and the part of the text that has it. */
public record CodeError(TextRange range, String message) {}
