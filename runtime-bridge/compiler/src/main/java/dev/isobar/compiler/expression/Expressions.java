package dev.isobar.compiler.expression;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePath;
import com.sun.source.util.Trees;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.model.declaration.Expression;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Checks expressions with javac. Results are cached, since an edit changes at most a few expressions. */
public final class Expressions {
    private static final int MAX_CHARS = 10_000;
    private static final int MAX_REMEMBERED = 10_000;
    private static final String TOO_DEEP =
            "The expression is nested more than " + ExpressionClass.MAX_DEPTH + " levels deep";

    private final Map<Expression, ExpressionResult> results = new HashMap<>();

    /** A result for each expression. Asking for many at once costs one run of javac. */
    public synchronized Map<Expression, ExpressionResult> check(Collection<Expression> expressions) {
        if (results.size() > MAX_REMEMBERED) {
            results.clear();
        }
        List<Expression> unknown = expressions.stream()
                .distinct()
                .filter(expression -> !results.containsKey(expression))
                .toList();
        if (!unknown.isEmpty()) {
            try (Javac javac = new Javac(List.of())) {
                analyze(javac, parse(javac, unknown));
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return expressions.stream()
                .distinct()
                .collect(Collectors.toMap(
                        expression -> expression, expression -> requireNonNull(results.get(expression))));
    }

    /**
     * Returns the classes that parse. Parsing is a separate pass, since one syntax error stops javac's analysis of all
     * files.
     */
    private List<ExpressionClass> parse(Javac javac, List<Expression> expressions) throws IOException {
        List<ExpressionClass> expressionClasses = new ArrayList<>();
        for (Expression expression : expressions) {
            if (expression.text().isBlank()) {
                results.put(expression, new ExpressionResult.Invalid("The expression is empty"));
            } else if (expression.text().length() > MAX_CHARS) {
                results.put(
                        expression,
                        new ExpressionResult.Invalid("The expression has more than " + MAX_CHARS + " characters"));
            } else {
                expressionClasses.add(ExpressionClass.of(expression, expressionClasses.size()));
            }
        }
        if (!expressionClasses.isEmpty()) {
            refuseIllFormed(javac, expressionClasses);
        }
        return expressionClasses.stream()
                .filter(expressionClass -> !results.containsKey(expressionClass.expression()))
                .toList();
    }

    /** Parses all in one javac task, since creating a task costs far more than parsing an expression. */
    private void refuseIllFormed(Javac javac, List<ExpressionClass> expressionClasses) throws IOException {
        JavacTask task =
                javac.task(expressionClasses.stream().map(ExpressionClass::file).toList());
        Iterator<? extends CompilationUnitTree> units;
        try {
            units = task.parse().iterator();
        } catch (IllegalStateException e) {
            if (!(e.getCause() instanceof StackOverflowError)) {
                throw e;
            }
            if (expressionClasses.size() == 1) {
                results.put(expressionClasses.get(0).expression(), new ExpressionResult.Invalid(TOO_DEEP));
            } else {
                refuseIllFormed(javac, expressionClasses.subList(0, expressionClasses.size() / 2));
                refuseIllFormed(
                        javac, expressionClasses.subList(expressionClasses.size() / 2, expressionClasses.size()));
            }
            return;
        }
        for (ExpressionClass expressionClass : expressionClasses) {
            faultInForm(javac, task, expressionClass, units.next())
                    .ifPresent(fault -> results.put(expressionClass.expression(), new ExpressionResult.Invalid(fault)));
        }
    }

    private static Optional<String> faultInForm(
            Javac javac, JavacTask task, ExpressionClass expressionClass, CompilationUnitTree unit) {
        return firstError(javac, expressionClass).or(() -> {
            Optional<ParenthesizedTree> body =
                    expressionClass.body(unit, Trees.instance(task).getSourcePositions());
            return body.isEmpty()
                    ? Optional.of("This is not one expression: its brackets do not pair up")
                    : body.filter(ExpressionClass::isTooDeep).map(deep -> TOO_DEEP);
        });
    }

    private void analyze(Javac javac, List<ExpressionClass> expressionClasses) throws IOException {
        if (expressionClasses.isEmpty()) {
            return;
        }
        JavacTask task =
                javac.task(expressionClasses.stream().map(ExpressionClass::file).toList());
        Iterator<? extends CompilationUnitTree> units = task.parse().iterator();
        task.analyze();
        for (ExpressionClass expressionClass : expressionClasses) {
            CompilationUnitTree unit = units.next();
            results.put(
                    expressionClass.expression(),
                    firstError(javac, expressionClass)
                            .<ExpressionResult>map(ExpressionResult.Invalid::new)
                            .orElseGet(() -> {
                                ParenthesizedTree body = expressionClass
                                        .body(unit, Trees.instance(task).getSourcePositions())
                                        .orElseThrow();
                                return new Rewriter(task, expressionClass, TreePath.getPath(unit, body.getExpression()))
                                        .result();
                            }));
        }
    }

    private static Optional<String> firstError(Javac javac, ExpressionClass expressionClass) {
        return javac.errors().stream()
                .filter(error -> expressionClass.file().equals(error.getSource()))
                .findFirst()
                .map(error -> message(error, expressionClass));
    }

    private static String message(Diagnostic<? extends JavaFileObject> error, ExpressionClass expressionClass) {
        String message = error.getMessage(Locale.ROOT)
                .lines()
                .map(String::strip)
                .filter(line -> !line.contains("$Expression"))
                .collect(joining("; "))
                .replaceAll("\\bjava\\.(lang|time|util)\\.(?=[A-Z])", "")
                .replaceAll("; symbol: +", ": ");
        if (message.startsWith("cannot find symbol: variable") && !message.contains("location")) {
            return message + ". The fields are "
                    + String.join(", ", expressionClass.expression().scope().names());
        }
        return message.startsWith("unclosed character literal")
                ? message + ". Java puts text in double quotes"
                : message;
    }
}
