package dev.isobar.compiler.expression;

import static java.util.stream.Collectors.joining;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.ReturnTree;
import com.sun.source.tree.StatementTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.SourcePositions;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.isobar.api.Field;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.model.declaration.Expression;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.JavaFileObject;
import org.jspecify.annotations.Nullable;

/** A class that holds one expression, with its fields in scope, for javac to check. */
record ExpressionClass(Expression expression, String java, JavaFileObject file) {
    static final int MAX_DEPTH = 200;

    private static final String IMPORTS = Stream.of(
                    "math", "time", "time.format", "time.temporal", "util", "util.regex", "util.stream")
            .map(name -> "import java." + name + ".*;")
            .collect(joining());
    private static final String TAIL = "\n);}}";

    static ExpressionClass of(Expression expression, int number) {
        String fields = expression.scope().fields().stream()
                .filter(field -> Field.isName(field.name()))
                .collect(Collectors.toMap(
                        Field::name,
                        field -> field.javaType().getName() + " " + field.name() + " = $any();",
                        (first, twin) -> first))
                .values()
                .stream()
                .collect(joining());
        String name = "$Expression" + number;
        String java = IMPORTS + "class " + name + " { static native <T> T $any(); static "
                + expression.result().getName() + " $value() throws Exception {" + fields + "return (\n"
                + expression.text() + TAIL;
        return new ExpressionClass(expression, java, Javac.source(name, java));
    }

    /** The parentheses round the user's text, unless that text breaks out of them. */
    Optional<ParenthesizedTree> body(CompilationUnitTree unit, JavacTask task) {
        SourcePositions positions = Trees.instance(task).getSourcePositions();
        if (unit.getTypeDecls().get(0) instanceof ClassTree type
                && type.getMembers().get(type.getMembers().size() - 1) instanceof MethodTree method
                && method.getBody() != null) {
            int close = java.length() - TAIL.length() + 2;
            int open = close - expression.text().length() - 4;
            for (StatementTree statement : method.getBody().getStatements()) {
                if (statement instanceof ReturnTree result
                        && result.getExpression() instanceof ParenthesizedTree body
                        && positions.getStartPosition(unit, body) == open
                        && positions.getEndPosition(unit, body) == close) {
                    return Optional.of(body);
                }
            }
        }
        return Optional.empty();
    }

    static boolean isTooDeep(Tree body) {
        var scanner = new TreeScanner<@Nullable Void, Integer>() {
            boolean tooDeep;

            @Override
            public @Nullable Void scan(@Nullable Tree tree, Integer depth) {
                tooDeep |= depth > MAX_DEPTH;
                return tooDeep ? null : super.scan(tree, depth + 1);
            }
        };
        scanner.scan(body, 0);
        return scanner.tooDeep;
    }
}
