package dev.isobar.compiler.assist;

import java.nio.file.Path;

/** Where a name is defined. */
public sealed interface NameDefinition {
    /** In the editor's own text. */
    record Here(int offset) implements NameDefinition {}

    /** In another of the project's files, on a line counted from 1. */
    record InFile(Path file, int line) implements NameDefinition {}

    /** A field of an expression's input. */
    record OfField(String name) implements NameDefinition {}

    /** In the JDK or a library. */
    record Outside(String owner) implements NameDefinition {}
}
