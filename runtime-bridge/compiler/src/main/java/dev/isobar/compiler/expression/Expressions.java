package dev.isobar.compiler.expression;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.IdentifierTree;
import com.sun.source.tree.ParenthesizedTree;
import com.sun.source.tree.Tree;
import com.sun.source.util.JavacTask;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.compiler.javac.TextRange;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.ResolvedText;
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
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.tools.Diagnostic;
import javax.tools.JavaFileObject;

/** Checks expressions with javac. Results are cached, since an edit changes at most a few expressions. */
public final class Expressions {
    static final int MAX_CHARS = 10_000;
    private static final int MAX_REMEMBERED = 10_000;
    static final int MAX_ROUNDS = 20;

    /** Those of {@link ExpressionClass}, which generated code does not have. */
    private static final Pattern RESERVED_NAME = Pattern.compile("\\$(any|value|Record\\d+|Expression\\d+)");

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
            try (Javac javac = new Javac(ExpressionClass.classPath())) {
                List<ExpressionClass> unfinished = parse(javac, unknown);
                for (int round = 0; round < MAX_ROUNDS && !unfinished.isEmpty(); round++) {
                    unfinished = analyze(javac, unfinished);
                }
                unfinished.forEach(left -> refuse(
                        left.expression(),
                        "The expression has too many steps that each"
                                + " compute with decimals. Compute the first part as a field of its own"));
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
        List<ExpressionClass> classes = new ArrayList<>();
        for (Expression expression : expressions) {
            if (expression.text().isBlank()) {
                refuse(expression, "The expression is empty");
            } else if (expression.text().length() > MAX_CHARS) {
                refuse(expression, "The expression has more than " + MAX_CHARS + " characters");
            } else {
                classes.add(ExpressionClass.of(expression, classes.size()));
            }
        }
        if (!classes.isEmpty()) {
            refuseIllFormed(javac, classes);
        }
        return classes.stream()
                .filter(expressionClass -> !results.containsKey(expressionClass.expression()))
                .toList();
    }

    /** Parses all in one javac task, since creating a task costs far more than parsing an expression. */
    private void refuseIllFormed(Javac javac, List<ExpressionClass> classes) throws IOException {
        JavacTask task = javac.task(classes.stream().map(ExpressionClass::file).toList());
        Iterator<? extends CompilationUnitTree> units;
        try {
            units = task.parse().iterator();
        } catch (IllegalStateException e) {
            if (!(e.getCause() instanceof StackOverflowError)) {
                throw e;
            }
            if (classes.size() == 1) {
                refuse(classes.get(0).expression(), Nesting.TOO_DEEP);
            } else {
                refuseIllFormed(javac, classes.subList(0, classes.size() / 2));
                refuseIllFormed(javac, classes.subList(classes.size() / 2, classes.size()));
            }
            return;
        }
        for (ExpressionClass expressionClass : classes) {
            faultInForm(javac, task, expressionClass, units.next())
                    .ifPresent(fault -> results.put(expressionClass.expression(), fault));
        }
    }

    private static Optional<ExpressionResult.Invalid> faultInForm(
            Javac javac, JavacTask task, ExpressionClass expressionClass, CompilationUnitTree unit) {
        return firstError(javac, expressionClass).or(() -> {
            Optional<ParenthesizedTree> body = expressionClass.body(unit, task);
            Optional<String> fault = body.isEmpty()
                    ? Optional.of("This is not one expression: its brackets do not pair up")
                    : Nesting.fault(body.get()).or(() -> reservedName(body.get()));
            return fault.map(message -> new ExpressionResult.Invalid(
                    message, TextRange.all(expressionClass.expression().text())));
        });
    }

    private static Optional<String> reservedName(Tree tree) {
        if (tree instanceof IdentifierTree name
                && RESERVED_NAME.matcher(name.getName()).matches()) {
            return Optional.of("cannot find symbol: " + name.getName());
        }
        return Syntax.children(tree).stream()
                .map(Expressions::reservedName)
                .flatMap(Optional::stream)
                .findFirst();
    }

    /** Returns those that have been rewritten, and need another round. */
    private List<ExpressionClass> analyze(Javac javac, List<ExpressionClass> classes) throws IOException {
        JavacTask task = javac.task(classes.stream().map(ExpressionClass::file).toList());
        Iterator<? extends CompilationUnitTree> units = task.parse().iterator();
        task.analyze();
        List<ExpressionClass> rewritten = new ArrayList<>();
        for (ExpressionClass expressionClass : classes) {
            Expression expression = expressionClass.expression();
            TypedTrees trees = new TypedTrees(task, units.next(), expressionClass);
            try {
                ResolvedText java = Translation.towardsJava(trees);
                if (java.text().equals(trees.source(trees.root()).text())) {
                    firstError(javac, expressionClass)
                            .ifPresentOrElse(
                                    error -> results.put(expression, error),
                                    () -> results.put(expression, Translation.finish(trees)));
                } else {
                    rewritten.add(expressionClass.rewritten(java));
                }
            } catch (Rewriter.RefusedException e) {
                results.put(
                        expression,
                        new ExpressionResult.Invalid(
                                String.valueOf(e.getMessage()),
                                e.range().map(expressionClass::written).orElse(TextRange.all(expression.text()))));
            }
        }
        return rewritten;
    }

    private void refuse(Expression expression, String message) {
        results.put(expression, new ExpressionResult.Invalid(message, TextRange.all(expression.text())));
    }

    private static Optional<ExpressionResult.Invalid> firstError(Javac javac, ExpressionClass expressionClass) {
        return javac.errors().stream()
                .filter(error -> expressionClass.file().equals(error.getSource()))
                .findFirst()
                .map(error -> new ExpressionResult.Invalid(
                        message(error, expressionClass),
                        expressionClass.written(TextRange.of(error).moved(-expressionClass.offset()))));
    }

    private static String message(Diagnostic<? extends JavaFileObject> error, ExpressionClass expressionClass) {
        String message = expressionClass
                .records()
                .respelled(error.getMessage(Locale.ROOT))
                .lines()
                .map(String::strip)
                .filter(line -> !line.contains("$Expression"))
                .collect(joining("; "))
                .replaceAll("\\bjava\\.(lang|math|time|util)\\.(?=[A-Z])", "")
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
