/**
 * The user's Java expressions: checked by javac, and made safe to place in generated code. Nothing here runs them.
 *
 * <p>Javac finds the types, and rules rewrite the text by them, in two stages. The first turns what is not Java, such as
 * {@code qty * price}, into Java. It repeats, since a type may be known only once an earlier part compiles. The second
 * runs once, on Java that compiles, and replaces what would give a wrong answer, such as a product that wraps round.
 */
package dev.isobar.compiler.expression;
