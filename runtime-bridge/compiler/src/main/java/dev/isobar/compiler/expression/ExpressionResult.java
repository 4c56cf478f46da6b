package dev.isobar.compiler.expression;

import dev.isobar.api.Field;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.model.declaration.ResolvedText;
import java.util.List;
import java.util.Set;

/** The result of compiling an expression. */
public sealed interface ExpressionResult {
    /**
     * An expression that compiles.
     *
     * @param java the text to generate, which gives exactly the wanted type
     * @param fields those that it reads
     * @param imports the classes that it names without their package
     */
    record Valid(ResolvedText java, List<Field> fields, Set<String> imports) implements ExpressionResult {}

    /** {@code range} is the part of the expression that is at fault. */
    record Invalid(String message, TextRange range) implements ExpressionResult {}
}
