package dev.isobar.compiler.assist;

import dev.isobar.compiler.javac.TextRange;

/**
 * One way to call a method.
 *
 * @param argument the parameter in the label that the caret is at. It is empty if there is none
 */
public record CallSignature(String label, TextRange argument) {}
