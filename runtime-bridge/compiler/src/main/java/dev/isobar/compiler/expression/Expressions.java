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

/** Judges expressions with javac. It remembers its verdicts, since an edit changes at most a few. */
public final class Expressions {
    private static final int MAX_CHARS = 10_000;
    private static final int MAX_REMEMBERED = 10_000;
    private static final String TOO_DEEP = "The expression is nested more than " + Probe.MAX_DEPTH + " levels deep";

    private final Map<Expression, Verdict> verdicts = new HashMap<>();

    /** A verdict for each. Asking for many at once costs one run of javac. */
    public synchronized Map<Expression, Verdict> judge(Collection<Expression> expressions) {
        if (verdicts.size() > MAX_REMEMBERED) {
            verdicts.clear();
        }
        List<Expression> unknown = expressions.stream()
                .distinct()
                .filter(expression -> !verdicts.containsKey(expression))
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
                        expression -> expression, expression -> requireNonNull(verdicts.get(expression))));
    }

    /** Returns the probes that are well formed. They are parsed ahead, since one syntax error stops javac's analysis for all. */
    private List<Probe> parse(Javac javac, List<Expression> expressions) throws IOException {
        List<Probe> probes = new ArrayList<>();
        for (Expression expression : expressions) {
            if (expression.text().isBlank()) {
                verdicts.put(expression, new Verdict.Faulty("The expression is empty"));
            } else if (expression.text().length() > MAX_CHARS) {
                verdicts.put(
                        expression, new Verdict.Faulty("The expression has more than " + MAX_CHARS + " characters"));
            } else {
                probes.add(Probe.of(expression, probes.size()));
            }
        }
        if (!probes.isEmpty()) {
            refuseIllFormed(javac, probes);
        }
        return probes.stream()
                .filter(probe -> !verdicts.containsKey(probe.expression()))
                .toList();
    }

    /** In one task, since making a task costs far more than parsing an expression. */
    private void refuseIllFormed(Javac javac, List<Probe> probes) throws IOException {
        JavacTask task = javac.task(probes.stream().map(Probe::file).toList());
        Iterator<? extends CompilationUnitTree> units;
        try {
            units = task.parse().iterator();
        } catch (IllegalStateException e) {
            if (!(e.getCause() instanceof StackOverflowError)) {
                throw e;
            }
            if (probes.size() == 1) {
                verdicts.put(probes.get(0).expression(), new Verdict.Faulty(TOO_DEEP));
            } else {
                refuseIllFormed(javac, probes.subList(0, probes.size() / 2));
                refuseIllFormed(javac, probes.subList(probes.size() / 2, probes.size()));
            }
            return;
        }
        for (Probe probe : probes) {
            faultInForm(javac, task, probe, units.next())
                    .ifPresent(fault -> verdicts.put(probe.expression(), new Verdict.Faulty(fault)));
        }
    }

    private static Optional<String> faultInForm(Javac javac, JavacTask task, Probe probe, CompilationUnitTree unit) {
        return firstError(javac, probe).or(() -> {
            Optional<ParenthesizedTree> body =
                    probe.body(unit, Trees.instance(task).getSourcePositions());
            return body.isEmpty()
                    ? Optional.of("This is not one expression: its brackets do not pair up")
                    : body.filter(Probe::isTooDeep).map(deep -> TOO_DEEP);
        });
    }

    private void analyze(Javac javac, List<Probe> probes) throws IOException {
        if (probes.isEmpty()) {
            return;
        }
        JavacTask task = javac.task(probes.stream().map(Probe::file).toList());
        Iterator<? extends CompilationUnitTree> units = task.parse().iterator();
        task.analyze();
        for (Probe probe : probes) {
            CompilationUnitTree unit = units.next();
            verdicts.put(
                    probe.expression(),
                    firstError(javac, probe).<Verdict>map(Verdict.Faulty::new).orElseGet(() -> {
                        ParenthesizedTree body = probe.body(
                                        unit, Trees.instance(task).getSourcePositions())
                                .orElseThrow();
                        return new Rewriter(task, probe, TreePath.getPath(unit, body.getExpression())).verdict();
                    }));
        }
    }

    private static Optional<String> firstError(Javac javac, Probe probe) {
        return javac.errors().stream()
                .filter(error -> probe.file().equals(error.getSource()))
                .findFirst()
                .map(error -> message(error, probe));
    }

    private static String message(Diagnostic<? extends JavaFileObject> error, Probe probe) {
        String message = error.getMessage(Locale.ROOT)
                .lines()
                .map(String::strip)
                .filter(line -> !line.contains("$Probe"))
                .collect(joining("; "))
                .replaceAll("\\bjava\\.(lang|time|util)\\.(?=[A-Z])", "")
                .replaceAll("; symbol: +", ": ");
        if (message.startsWith("cannot find symbol: variable") && !message.contains("location")) {
            return message + ". The fields are "
                    + String.join(", ", probe.expression().scope().names());
        }
        return message.startsWith("unclosed character literal")
                ? message + ". Java puts text in double quotes"
                : message;
    }
}
