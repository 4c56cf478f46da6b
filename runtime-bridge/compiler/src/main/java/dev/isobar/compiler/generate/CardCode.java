package dev.isobar.compiler.generate;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.compiler.expression.ExpressionResult;
import dev.isobar.compiler.expression.FieldJava;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.CoreLibraries;
import dev.isobar.model.declaration.Expression;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.ResolvedText;
import dev.isobar.model.declaration.Values;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/** The {@link Code} that one card's declaration writes its Java with. */
record CardCode(
        CheckedTopology checked, SourceUnit unit, Map<Expression, ExpressionResult> results, Supplier<String> classCode)
        implements Code {

    @Override
    public String text(ResolvedText text) {
        return unit.text(text);
    }

    @Override
    public String constant(ResolvedText source, Object value) {
        return unit.constant(source, value);
    }

    @Override
    public String type(String qualifiedName) {
        return unit.type(qualifiedName);
    }

    @Override
    public String builtIn(String name) {
        return unit.builtIn(name);
    }

    @Override
    public String names(List<String> names) {
        return unit.names(names);
    }

    @Override
    public String inputFile(Values values, Property path) {
        return unit.inputFile(values.resolved(path));
    }

    @Override
    public boolean mayWrite(String databaseFile) {
        Path wanted = stem(databaseFile);
        return checked.usesOwnCode()
                || checked.usesLibraryTypes()
                || checked.components().values().stream()
                        .filter(card -> card.role() == ComponentType.Role.SINK
                                && card.type().libraries(card.values()).contains(CoreLibraries.H2))
                        // A URL may name any file.
                        .anyMatch(card -> card.type()
                                .service()
                                .flatMap(service -> service.embeddedFile(card.values()))
                                .map(file -> stem(file).equals(wanted))
                                .orElse(true));
    }

    /** H2 takes a file's name with or without its ending. */
    private static Path stem(String databaseFile) {
        return Path.of(databaseFile.replaceFirst("\\.mv\\.db$", "")).normalize();
    }

    @Override
    public String ownClass() {
        return classCode.get();
    }

    @Override
    public String duration(Duration time) {
        return type("java.time.Duration")
                + (time.toMillisPart() == 0
                        ? ".ofSeconds(" + number(time.toSeconds()) + ")"
                        : ".ofMillis(" + number(time.toMillis()) + ")");
    }

    private static String number(long value) {
        return value > Integer.MAX_VALUE ? value + "L" : String.valueOf(value);
    }

    @Override
    public String lambda(Expression expression) {
        if (!(results.get(expression) instanceof ExpressionResult.Valid valid)) {
            throw new IllegalArgumentException("This expression has not passed the checks: " + expression.text());
        }
        valid.imports().forEach(unit::type);
        String row = "row";
        while (Pattern.compile("\\b" + row + "\\b").matcher(valid.java().text()).find()) {
            row += "_";
        }
        StringBuilder body = new StringBuilder();
        FieldJava fields = new FieldJava(type -> type(type.getName()));
        for (Field field : valid.fields()) {
            body.append(fields.declaration(row, field)).append('\n');
        }
        body.append("return ")
                .append(ExpressionLiterals.write(valid.java(), unit))
                .append(';');
        // Boolean is what a condition must be, and a formula can be anything.
        String result = expression.result() == Type.BOOLEAN ? "Boolean" : "Object";
        return unit.lambdas()
                .ofStatements(
                        row,
                        body.toString(),
                        () -> new Lambdas.Signature(
                                builtIn("api.RowFunction") + "<" + result + ">", result, "apply", builtIn("api.Row")));
    }

    @Override
    public boolean isRepeatable() {
        return checked.components().values().stream()
                .filter(card -> card.role() == ComponentType.Role.SOURCE)
                .allMatch(card -> card.type().isFinite(card.values()));
    }
}
