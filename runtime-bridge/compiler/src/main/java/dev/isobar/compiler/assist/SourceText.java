package dev.isobar.compiler.assist;

import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ParameterFiller;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;

/** The text of an editor, and what surrounds it. Making one reads no file. */
public sealed interface SourceText {
    String text();

    /**
     * One of a project's files.
     *
     * @param drawing gives the generated base classes, in place of those on disk
     * @param unsaved the texts of the project's other files, where they differ from the disk
     */
    record OfFile(String text, Path file, Optional<CheckedTopology> drawing, Map<Path, String> unsaved)
            implements SourceText {}

    /**
     * A condition or a formula, with its {@code ${parameters}} not filled in.
     *
     * @param context gives the fields and the type of the result. Its text is not used
     */
    record OfExpression(String text, Expression context, Map<String, String> parameters) implements SourceText {
        Expression filled(String written) {
            return new Expression(
                    new ParameterFiller(parameters).inJava(written),
                    context.scope(),
                    context.result(),
                    context.optional());
        }
    }
}
