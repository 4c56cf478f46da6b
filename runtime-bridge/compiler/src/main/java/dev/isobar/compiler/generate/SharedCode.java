package dev.isobar.compiler.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.classes.Construction;
import dev.isobar.model.Grouping;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.own.SharedTables;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** The part of a generated class that belongs to no card: worker hooks, groupings that are objects, and included config. */
final class SharedCode {
    private final CheckedTopology checked;
    private final SourceUnit unit;
    private final Map<String, Construction> constructions;
    private final Map<String, String> methods = new LinkedHashMap<>();

    SharedCode(CheckedTopology checked, SourceUnit unit, Map<String, Construction> constructions) {
        this.checked = checked;
        this.unit = unit;
        this.constructions = constructions;
    }

    /** The expression for a custom grouping. */
    String grouping(Grouping grouping) {
        return grouping.object()
                .map(name -> call(Construction.keyOfGrouping(name), "grouping"))
                .orElseGet(() -> "new " + grouping.className() + "()");
    }

    String hooks() {
        return IntStream.range(0, checked.shared().rows(SharedTables.HOOKS).size())
                .mapToObj(
                        row -> ("builder.addWorkerHook(" + call(Construction.keyOfHook(row), "hook") + ");").indent(8))
                .collect(joining());
    }

    List<String> config() {
        return checked.shared().rows(SharedTables.INCLUDES).stream()
                .map(row -> "%s.addTo(config, %s, %s);"
                        .formatted(
                                unit.builtIn("flux.IncludedConfig"),
                                unit.text(row.resolved(SharedTables.RESOURCE).strip()),
                                unit.constant(row.resolved(SharedTables.OVERRIDE), row.flag(SharedTables.OVERRIDE))))
                .toList();
    }

    /** The factory methods for the groupings and hooks that have been written. */
    String methods() {
        return methods.entrySet().stream()
                .map(method -> {
                    Construction made = requireNonNull(constructions.get(method.getKey()));
                    return unit.method(
                            made.type() + " " + method.getValue() + "()",
                            made.body().write(unit));
                })
                .collect(joining());
    }

    private String call(String key, String stem) {
        String name = stem + (methods.size() + 1);
        return methods.computeIfAbsent(key, unused -> name) + "()";
    }
}
