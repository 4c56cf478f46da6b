package dev.isobar.compiler.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.classes.Construction;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.OwnType;
import dev.isobar.model.own.ScriptType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Writes the Java that makes the user's own spouts and bolts. */
record OwnComponents(SourceUnit unit, Map<String, Construction> constructions, List<Wire> wires) {
    /** What the builder is given, and the method that this calls. */
    record Made(String expression, String method) {}

    /** The end of its method's name, and of the names of its hosts. */
    static String kind(CheckedComponent card) {
        return card.role() == Role.SOURCE ? "Spout" : "Bolt";
    }

    Made write(CheckedComponent card, String method) {
        Construction construction = card.type() instanceof ScriptType
                ? script(card)
                : requireNonNull(
                        constructions.get(card.id()), () -> "The class of " + card.id() + " has not been inspected");
        boolean inWorker = card.values().secrets().findAny().isPresent();
        String declaration = "private static %s %s(%s) {\n%s}"
                .formatted(
                        construction.type(),
                        method,
                        inWorker ? unit.builtIn("api.Secrets") + " " + Construction.SECRETS : "",
                        construction.body().indent(4));
        if (!inWorker) {
            return new Made(method + "()", declaration);
        }
        List<String> arguments = new ArrayList<>();
        if (card.role() != Role.SOURCE) {
            arguments.add(construction.type() + ".class");
        }
        String maker = "%1$s -> %2$s(%1$s)".formatted(Construction.SECRETS, method);
        arguments.add(
                hasUnlistedFields(card)
                        ? call(
                                unit.builtIn("engine.own.Outputs") + ".declaredBy",
                                List.of(
                                        maker,
                                        SourceUnit.literals(card.values()
                                                .secrets()
                                                .distinct()
                                                .sorted()
                                                .toList())))
                        : outputs(card));
        arguments.add(maker);
        return new Made(call("new " + unit.builtIn("engine.own.InWorker" + kind(card)), arguments), declaration);
    }

    /** Storm needs the fields of a wired stream at submit, and then only the class knows them. */
    private boolean hasUnlistedFields(CheckedComponent card) {
        return card.type() instanceof JavaType
                && wires.stream()
                        .anyMatch(wire -> wire.from().equals(card.id())
                                && card.output(wire.stream()).isEmpty());
    }

    private Construction script(CheckedComponent card) {
        String type = unit.builtIn("engine.own.Script" + kind(card));
        StringBuilder body = new StringBuilder(call(
                        type + " script = new " + type,
                        List.of(outputs(card), SourceUnit.literals(ScriptType.command(card.values()))))
                + ";\n");
        List<String> variables = ScriptType.environment(card.values()).entrySet().stream()
                .map(variable -> "Map.entry(" + JavaText.literal(variable.getKey()) + ", "
                        + Construction.text(variable.getValue()) + ")")
                .toList();
        if (!variables.isEmpty()) {
            body.append(call("script.setEnv(" + unit.type("java.util.Map") + ".ofEntries", variables))
                    .append(");\n");
        }
        return new Construction(type, body + "return script;", false);
    }

    private String outputs(CheckedComponent card) {
        StringBuilder java = new StringBuilder("new " + unit.builtIn("engine.own.Outputs") + "()");
        for (OutputStreamRow stream : ((OwnType) card.type()).outputs(card.values())) {
            java.append("\n        .%s(%s, %s%s)"
                    .formatted(
                            stream.direct() ? "directStream" : "stream",
                            JavaText.literal(stream.name()),
                            unit.names(stream.schema().names()),
                            stream.schema().fields().stream()
                                    .map(field -> ", "
                                            + unit.type(
                                                    field.type().javaType(true).getName()) + ".class")
                                    .collect(joining())));
        }
        return java.toString();
    }

    private static String call(String callee, List<String> arguments) {
        return callee + "(\n" + String.join(",\n", arguments).indent(8).stripTrailing() + ")";
    }
}
