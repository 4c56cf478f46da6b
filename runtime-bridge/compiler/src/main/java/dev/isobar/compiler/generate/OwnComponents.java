package dev.isobar.compiler.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.classes.Construction;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.CodeType;
import dev.isobar.model.own.HostedType;
import dev.isobar.model.own.JavaKeyedStepType;
import dev.isobar.model.own.JavaSinkType;
import dev.isobar.model.own.JavaSourceType;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.ScriptType;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Writes the Java that makes the user's own components. */
record OwnComponents(SourceUnit unit, Map<String, Construction> constructions, List<Wire> wires) {
    /** What the builder is given, and the method that this calls. */
    record Made(String expression, String method) {}

    /** The end of its method's name, and of the names of its hosts. */
    static String kind(CheckedComponent card) {
        return card.role() == Role.SOURCE ? "Spout" : "Bolt";
    }

    /** A Java expression that makes what a host is given: the {@code Source}, step or {@code Sink} of any card that is not raw. */
    String code(CheckedComponent card) {
        Schema input = card.input().orElseThrow();
        Values values = card.values();
        if (!(card.type() instanceof HostedType type)) {
            return card.type().code(input, values, unit);
        }
        List<String> arguments = new ArrayList<>(List.of(ownClass(card)));
        if (type == JavaSinkType.TYPE) {
            arguments.add(unit.names(values.names(JavaSinkType.KEY)));
            arguments.add("/* transactional= */ " + values.flag(JavaSinkType.TRANSACTIONAL));
        } else {
            arguments.add(outputs(card));
        }
        if (type == JavaSourceType.TYPE) {
            arguments.add(unit.builtIn("api.Source") + ".Positions." + JavaSourceType.positions(values));
        } else if (type instanceof JavaKeyedStepType keyed) {
            arguments.add(unit.names(values.names(JavaKeyedStepType.KEY)));
            keyed.timeField(values).ifPresent(field -> {
                arguments.add("new %s.EventTime(%s, %s)"
                        .formatted(
                                unit.builtIn("api.KeyedStep"),
                                JavaText.literal(field),
                                unit.duration(values.duration(JavaKeyedStepType.LATENESS)
                                        .orElseThrow())));
                arguments.add(unit.names(input.names()));
            });
        }
        return call("new " + unit.builtIn("engine.own.Own" + type.api()), arguments);
    }

    private String ownClass(CheckedComponent card) {
        return Stream.concat(
                        Stream.of(
                                JavaText.literal(card.id()),
                                Construction.SECRETS + " -> {\n"
                                        + construction(card).body().indent(4) + "}"),
                        card.values().secrets().distinct().sorted().map(JavaText::literal))
                .collect(joining(", ", "new " + unit.builtIn("engine.own.OwnClass") + "<>(", ")"));
    }

    private Construction construction(CheckedComponent card) {
        return requireNonNull(
                constructions.get(card.id()), () -> "The class of " + card.id() + " has not been inspected");
    }

    /** For a raw spout or bolt. */
    Made write(CheckedComponent card, String method) {
        Construction construction = card.type() instanceof ScriptType ? script(card) : construction(card);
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
        for (OutputStreamRow stream : ((CodeType) card.type()).outputs(card.values())) {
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
