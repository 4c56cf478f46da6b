package dev.isobar.compiler.expression;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.util.JavacTask;
import dev.isobar.api.Bytes;
import dev.isobar.api.process.ClassPaths;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.javac.TypedUnit;
import dev.isobar.model.declaration.Expression;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Types an expression that is still being written, for an editor's questions. */
public final class DraftExpression {
    private DraftExpression() {}

    /**
     * Asks about the expression as it is written, and again after each round of rewriting, and gives the answers in that
     * order. Javac knows the type of {@code price * 2} only once that is a call. There are none past a limit.
     */
    public static <T> List<T> ask(Expression expression, Function<TypedUnit, Optional<T>> question) throws IOException {
        if (expression.text().length() > Expressions.MAX_CHARS) {
            return List.of();
        }
        List<T> answers = new ArrayList<>();
        try (Javac javac = new Javac(ExpressionClass.classPath())) {
            ExpressionClass draft = ExpressionClass.of(expression, 0);
            for (int round = 0; round < Expressions.MAX_ROUNDS; round++) {
                JavacTask task = javac.task(List.of(draft.file()));
                CompilationUnitTree unit = task.parse().iterator().next();
                boolean hasSyntaxErrors = round == 0 && !javac.errors().isEmpty();
                if ((round == 0 && Nesting.fault(unit).isPresent()) || !javac.analyze(task)) {
                    break;
                }
                question.apply(new TypedUnit(
                                task,
                                unit,
                                draft.text().text(),
                                draft.offset(),
                                List.of(),
                                List.of(ClassPaths.homeOf(Bytes.class)),
                                draft.records()::respelled))
                        .ifPresent(answers::add);
                Optional<ExpressionClass> next = hasSyntaxErrors ? Optional.empty() : rewritten(task, unit, draft);
                if (next.isEmpty()) {
                    break;
                }
                draft = next.get();
            }
            return answers;
        }
    }

    private static Optional<ExpressionClass> rewritten(
            JavacTask task, CompilationUnitTree unit, ExpressionClass draft) {
        if (draft.body(unit, task).isEmpty()) {
            return Optional.empty();
        }
        TypedTrees trees = new TypedTrees(task, unit, draft);
        try {
            return Optional.of(Translation.towardsJava(trees))
                    .filter(java ->
                            !java.text().equals(trees.source(trees.root()).text()))
                    .map(draft::rewritten);
        } catch (Rewriter.RefusedException e) {
            return Optional.empty();
        }
    }
}
