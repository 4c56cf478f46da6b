package dev.isobar.model.edit;

import dev.isobar.api.Field;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Propagates a field's new name downstream, as far as the field is passed on. */
final class FieldRenames {
    private FieldRenames() {}

    /** When a formula is renamed, updates its uses in the formulas below it. */
    static Value withinFormulas(Value before, Value after) {
        if (!(before instanceof Value.Formulas old && after instanceof Value.Formulas now)) {
            return after;
        }
        List<String> names = names(now);
        return renaming(names(old), names)
                .<Value>map(
                        uses -> new Value.Formulas(uses.inFormulas(now.formulas(), names.indexOf(uses.newName()) + 1)))
                .orElse(after);
    }

    /** {@code after}, in which one component has changed, with the uses of a field that it renamed brought up to date. */
    static Topology follow(Topology before, Topology after) {
        CheckedTopology old = check(before);
        CheckedTopology now = check(after);
        Set<Wire.Id> followed = new HashSet<>();
        while (true) {
            // One step down at a time: only then is it known whether the next components pass the field on.
            Map<Wire.Id, FieldUses> step = new HashMap<>();
            for (Wire wire : now.topology().wires()) {
                Optional<Schema> carried = now.schema(wire);
                old.schema(wire)
                        .filter(was -> carried.isPresent() && !followed.contains(wire.id()))
                        .flatMap(was ->
                                renaming(was.names(), carried.orElseThrow().names()))
                        .ifPresent(uses -> step.put(wire.id(), uses));
            }
            if (step.isEmpty()) {
                return now.topology();
            }
            followed.addAll(step.keySet());
            now = check(apply(now.topology(), step));
        }
    }

    private static Topology apply(Topology topology, Map<Wire.Id, FieldUses> step) {
        Map<String, FieldUses> targets = new HashMap<>();
        step.forEach((wire, uses) -> targets.put(wire.to(), uses));
        return topology.withWires(topology.wires().stream()
                        .map(wire -> Optional.ofNullable(step.get(wire.id()))
                                .map(uses -> wire.withGrouping(uses.in(wire.grouping())))
                                .orElse(wire))
                        .toList())
                .withComponents(topology.components().stream()
                        .map(card -> Optional.ofNullable(targets.get(card.id()))
                                .map(uses -> uses.in(card))
                                .orElse(card))
                        .toList());
    }

    /** Present where two lists differ in one place only, by a name that is new and is a valid field name. */
    private static Optional<FieldUses> renaming(List<String> before, List<String> after) {
        if (before.size() != after.size()) {
            return Optional.empty();
        }
        List<FieldUses> changes = IntStream.range(0, before.size())
                .filter(i -> !before.get(i).equals(after.get(i)))
                .mapToObj(i -> new FieldUses(before.get(i), after.get(i)))
                .toList();
        return changes.stream()
                .findFirst()
                .filter(uses -> changes.size() == 1
                        && Field.isName(uses.newName())
                        && !before.contains(uses.newName())
                        && !after.contains(uses.oldName()));
    }

    private static List<String> names(Value.Formulas list) {
        return list.formulas().stream().map(formula -> formula.field().name()).toList();
    }

    private static CheckedTopology check(Topology topology) {
        return Checker.check(topology, Bindings.defaults(Path.of("")));
    }
}
