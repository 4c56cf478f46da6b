package dev.isobar.compiler.expression;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.BadValueException;
import dev.isobar.api.Row;
import dev.isobar.api.RowFunction;
import dev.isobar.api.Step;
import dev.isobar.api.process.ClassPaths;
import dev.isobar.compiler.javac.Javac;
import dev.isobar.components.compute.Compute;
import dev.isobar.model.declaration.Expression;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Takes many expressions through the check and javac at once, and runs each as a formula of a Compute step. */
final class CompiledFormulas implements Closeable {
    private final List<Expression> expressions;
    private final Map<Expression, ExpressionResult> results;
    private final URLClassLoader loader;

    CompiledFormulas(List<Expression> expressions, Path classes) throws IOException {
        this.expressions = expressions;
        this.results = new Expressions().check(expressions);
        Set<String> imports = new TreeSet<>(Set.of(Row.class.getName()));
        FieldJava fields = new FieldJava(Class::getName);
        StringBuilder methods = new StringBuilder();
        for (int i = 0; i < expressions.size(); i++) {
            if (results.get(expressions.get(i)) instanceof ExpressionResult.Valid valid) {
                imports.addAll(valid.imports());
                methods.append("public static Object formula%d(Row row) throws Exception { %s return %s; }\n"
                        .formatted(
                                i,
                                valid.fields().stream()
                                        .map(field -> fields.declaration("row", field))
                                        .collect(joining()),
                                valid.java().text()));
            }
        }
        String java = imports.stream().map(name -> "import " + name + ";").collect(joining())
                + "public class Formulas {\n" + methods + "}";
        Javac.compile(
                "Formulas", java, List.of(ClassPaths.homeOf(Row.class), ClassPaths.homeOf(Compute.class)), classes);
        this.loader = new URLClassLoader(
                new URL[] {classes.toUri().toURL()}, getClass().getClassLoader());
    }

    ExpressionResult result(Expression expression) {
        return results.get(expression);
    }

    /** The value that goes into the tuple. */
    Object value(Expression expression, Row row) throws BadValueException, ReflectiveOperationException {
        if (result(expression) instanceof ExpressionResult.Invalid invalid) {
            throw new AssertionError(expression.text() + " is refused: " + invalid.message());
        }
        var method = loader.loadClass("Formulas").getMethod("formula" + expressions.indexOf(expression), Row.class);
        RowFunction<Object> formula = input -> {
            try {
                return method.invoke(null, input);
            } catch (InvocationTargetException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw (Exception) e.getCause();
            }
        };
        Compute step = expression.optional()
                ? new Compute(row.fields()).optionalField("out", expression.result(), formula)
                : new Compute(row.fields()).field("out", expression.result(), formula);
        List<Object> emitted = new ArrayList<>();
        step.apply(row, new Step.Output() {
            @Override
            public void emit(String stream, List<Object> values) {
                emitted.addAll(values);
            }
        });
        return emitted.get(emitted.size() - 1);
    }

    @Override
    public void close() throws IOException {
        loader.close();
    }
}
