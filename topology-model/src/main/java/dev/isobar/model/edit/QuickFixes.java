package dev.isobar.model.edit;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.NearestName;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Placeholder;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Variables;
import dev.isobar.model.group.Uses;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Edits that fix a problem. Tries the likely ones, and offers those that remove the problem without adding errors. */
public final class QuickFixes {
    private final CheckedTopology checked;
    private final List<Edit> candidates = new ArrayList<>();

    private QuickFixes(CheckedTopology checked) {
        this.checked = checked;
    }

    /** The best first. {@code check} is whatever found the problem, and is called a few times. */
    public static List<Edit> of(CheckedTopology checked, Problem problem, Function<Topology, CheckedTopology> check) {
        QuickFixes fixes = new QuickFixes(checked);
        fixes.propose(problem);
        return fixes.candidates.stream()
                .filter(edit -> {
                    CheckedTopology after = check.apply(Uses.settled(edit.apply(checked.topology())));
                    return after.problems().stream()
                                    .noneMatch(left -> left.place().equals(problem.place())
                                            && left.severity() == problem.severity()
                                            && isAlike(left, problem))
                            && errors(after) <= errors(checked);
                })
                .toList();
    }

    /** A parameter that has just been added is still empty, which is a different problem at the same place. */
    private static boolean isAlike(Problem left, Problem problem) {
        return left.place() instanceof Place.AtWire || left.message().equals(problem.message());
    }

    private static long errors(CheckedTopology topology) {
        return topology.problems().stream().filter(Problem::isError).count();
    }

    private void propose(Problem problem) {
        Place place = problem.place();
        if (place instanceof Place.AtWire at) {
            checked.topology().wire(at.wire()).ifPresent(this::forWire);
        } else if (place instanceof Place.AtConfig at) {
            offer("Remove " + at.key(), Edits.setConfig(at.component(), at.key(), Optional.empty()));
        } else {
            place.owner().flatMap(checked::component).ifPresent(card -> {
                if (place instanceof Place.AtProperty at) {
                    if (!problem.isError()) {
                        forAdvice(card, problem);
                    }
                    card.type().properties().stream()
                            .filter(property -> property.key().equals(at.key()))
                            .forEach(property -> {
                                forFormula(card, property, at.row(), problem.message());
                                forProperty(card, property);
                            });
                } else {
                    forCard(card.component());
                }
            });
        }
    }

    private void forAdvice(CheckedComponent card, Problem problem) {
        card.advice().stream()
                .filter(advice -> advice.message().equals(problem.message()))
                .flatMap(advice -> advice.fixes().stream())
                .distinct()
                .forEach(fix -> candidates.add(CardFixes.of(card.id(), fix)));
    }

    private void forWire(Wire wire) {
        Set<Grouping> groupings = new LinkedHashSet<>();
        checked.schema(wire)
                .ifPresent(schema -> wire.grouping()
                        .fields()
                        .forEach(name ->
                                misspelled(name, schema).ifPresent(uses -> groupings.add(uses.in(wire.grouping())))));
        checked.component(wire.to())
                .flatMap(target -> target.type().stateKey(target.values()))
                .map(Grouping::fields)
                .ifPresent(groupings::add);
        groupings.addAll(List.of(Grouping.SHUFFLE, Grouping.of(Grouping.Kind.DIRECT)));
        groupings.forEach(
                grouping -> offer("Use the grouping " + grouping.label(), Edits.setGrouping(wire.id(), grouping)));

        Edit remove = Edits.delete(Set.of(), Set.of(wire.id()));
        checked.component(wire.from())
                .map(source -> source.component().streams())
                .filter(streams -> !streams.contains(wire.stream()))
                .ifPresent(streams -> Stream.concat(NearestName.to(wire.stream(), streams).stream(), streams.stream())
                        .distinct()
                        .forEach(stream -> offer(
                                "Use the stream " + stream,
                                Rewiring.reconnect(wire.id(), new Wire.Id(wire.from(), stream, wire.to())))));
        offer("Remove the wire", remove);
    }

    private void forCard(Component card) {
        offer("Leave the tasks to Isobar", Edits.setCount(card.id(), ParallelismField.TASKS, ""));
        if (card.type().scaling() == ComponentType.Scaling.SINGLE) {
            offer("Use 1 executor", Edits.setParallelism(card.id(), 1, OptionalInt.empty()));
        }
    }

    /** Offers each other type that the compiler's message names, since a new field starts as a string. */
    private void forFormula(CheckedComponent card, Property property, int row, String message) {
        if (!(card.component().value(property) instanceof Value.Formulas list)
                || !message.startsWith("incompatible types")
                || row < 0
                || row >= list.formulas().size()) {
            return;
        }
        Value.Formula formula = list.formulas().get(row);
        Field field = formula.field();
        List<String> words = List.of(message.replaceAll("\\bint\\b", "long").split("\\W+"));
        for (Type type : Type.Scalar.values()) {
            if (type != field.type()
                    && Stream.of(type.javaType(false), type.javaType(true))
                            .anyMatch(java -> words.contains(java.getSimpleName()))) {
                List<Value.Formula> changed = new ArrayList<>(list.formulas());
                changed.set(
                        row, new Value.Formula(new Field(field.name(), type, field.optional()), formula.expression()));
                offer(
                        "Give " + field.name() + " the type " + type,
                        Edits.correctProperty(card.id(), property, new Value.Formulas(changed)));
            }
        }
    }

    private void forProperty(CheckedComponent card, Property property) {
        Component written = card.component();
        Value value = written.value(property);
        Schema input = card.input().orElse(Schema.EMPTY);
        List<String> texts = texts(value);
        texts.stream()
                .flatMap(text -> Variables.in(text).stream())
                .distinct()
                .flatMap(name -> misspelled(name, input).stream())
                .forEach(uses -> offer(
                        "Change " + uses.oldName() + " to " + uses.newName(),
                        Edits.correctProperty(
                                card.id(), property, uses.in(written).value(property))));

        Map<String, String> parameters = checked.topology().parameters();
        texts.stream()
                .flatMap(text -> Placeholder.namesIn(text).stream())
                .distinct()
                .filter(name -> !parameters.containsKey(name))
                .forEach(name -> {
                    Map<String, String> more = new LinkedHashMap<>(parameters);
                    more.put(name, "");
                    offer("Add the parameter " + name, Edits.setParameters(more));
                });
    }

    /** The pieces of text that the user typed into a value. */
    public static List<String> texts(Value value) {
        if (value instanceof Value.Formulas list) {
            return list.formulas().stream().map(Value.Formula::expression).toList();
        }
        if (value instanceof Value.Rows table) {
            return table.rows().stream().flatMap(row -> row.values().stream()).toList();
        }
        return value instanceof Value.Names names
                ? names.names()
                : value instanceof Value.Text text ? List.of(text.text()) : List.of();
    }

    private static Optional<FieldUses> misspelled(String name, Schema schema) {
        return NearestName.to(name, schema.names())
                .filter(meant -> schema.field(name).isEmpty())
                .map(meant -> new FieldUses(name, meant));
    }

    private void offer(String name, Edit edit) {
        candidates.add(edit.named(name));
    }
}
