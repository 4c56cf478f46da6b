package dev.isobar.compiler.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.classes.Construction;
import dev.isobar.compiler.classes.Snippet;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.ScriptType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Writes the Java that makes the user's own components. */
record OwnComponents(SourceUnit unit, Map<String, Construction> constructions, List<Wire> wires) {
    /** The expression that is passed to the builder, and the factory method that it calls. */
    record RawComponent(String expression, String method) {}

    /** {@code Spout} or {@code Bolt}, as the suffix of method and class names. */
    static String kind(CheckedComponent card) {
        return card.role() == Role.SOURCE ? "Spout" : "Bolt";
    }

    /** The {@code OwnClass} of a card whose class one of the engine's hosts runs. */
    String ownClass(CheckedComponent card) {
        Construction construction = construction(card);
        String maker = unit.lambdas()
                .ofStatements(Construction.SECRETS, construction.body().write(unit), () -> makerOf(construction));
        return Stream.concat(
                        Stream.of(JavaText.literal(card.id()), maker),
                        secrets(card).stream().map(JavaText::literal))
                .collect(joining(", ", "new " + unit.builtIn("engine.own.OwnClass") + "<>(", ")"));
    }

    private Lambdas.Signature makerOf(Construction made) {
        return new Lambdas.Signature(
                unit.builtIn("engine.own.InWorker") + ".Maker<" + made.type() + ">",
                made.type(),
                "make",
                unit.builtIn("api.Secrets"));
    }

    private static List<String> secrets(CheckedComponent card) {
        return card.values().secrets().distinct().sorted().toList();
    }

    private Construction construction(CheckedComponent card) {
        return requireNonNull(
                constructions.get(card.id()), () -> "The class of " + card.id() + " has not been inspected");
    }

    /** For a raw spout or bolt. */
    RawComponent write(CheckedComponent card, String method, Code code) {
        Construction construction = card.type().origin() == CodeOrigin.SCRIPT ? script(card, code) : construction(card);
        boolean inWorker = !secrets(card).isEmpty();
        String parameter = inWorker ? unit.builtIn("api.Secrets") + " " + Construction.SECRETS : "";
        String declaration = unit.method(
                construction.type() + " " + method + "(" + parameter + ")",
                construction.body().write(unit));
        if (!inWorker) {
            return new RawComponent(method + "()", declaration);
        }
        List<String> arguments = new ArrayList<>();
        if (card.role() != Role.SOURCE) {
            arguments.add(construction.type() + ".class");
        }
        Supplier<String> maker = () -> unit.lambdas()
                .ofExpression(
                        Construction.SECRETS, method + "(" + Construction.SECRETS + ")", () -> makerOf(construction));
        arguments.add(
                hasUnlistedFields(card)
                        ? JavaText.call(
                                unit.builtIn("engine.own.Outputs") + ".declaredBy",
                                List.of(maker.get(), SourceUnit.literals(secrets(card))))
                        : outputs(card, code));
        arguments.add(maker.get());
        return new RawComponent(
                JavaText.call("new " + unit.builtIn("engine.own.InWorker" + kind(card)), arguments), declaration);
    }

    /** Storm needs the fields of a wired stream at submit, and then only the class knows them. */
    private boolean hasUnlistedFields(CheckedComponent card) {
        return card.type().origin() == CodeOrigin.JAVA_CLASS
                && wires.stream()
                        .anyMatch(wire -> wire.from().equals(card.id())
                                && card.output(wire.stream()).isEmpty());
    }

    private Construction script(CheckedComponent card, Code code) {
        String type = unit.builtIn("engine.own.Script" + kind(card));
        String command = ScriptType.resolvedCommand(card.values()).stream()
                .map(unit::text)
                .collect(joining(", "));
        String body = JavaText.call(type + " script = new " + type, List.of(outputs(card, code), command)) + ";\n";
        Map<String, String> variables = new LinkedHashMap<>();
        card.values()
                .rows(ScriptType.ENVIRONMENT)
                .forEach(row -> variables.put(
                        row.text(ScriptType.VARIABLE),
                        "Map.entry(" + code.text(row, ScriptType.VARIABLE) + ", "
                                + Snippet.text(row.resolved(ScriptType.SETTING)).write(unit) + ")"));
        if (!variables.isEmpty()) {
            body += JavaText.call(
                            "script.setEnv(" + unit.type("java.util.Map") + ".ofEntries",
                            List.copyOf(variables.values()))
                    + ");\n";
        }
        return new Construction(type, Snippet.of(body + "return script;"), false, Map.of());
    }

    private static String outputs(CheckedComponent card, Code code) {
        return OutputStreamRow.code(OutputStreamRow.listed(card.type(), card.values()), code);
    }
}
