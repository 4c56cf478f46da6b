package dev.isobar.model.check;

import dev.isobar.model.Grouping;
import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType.Role;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.SourceVersion;

/** Checks the wires into a component: their ends, their fields and their groupings. */
record WireChecks(CheckedTopology topology, List<Problem> problems) {

    void checkInputsOf(CheckedComponent target) {
        for (Wire wire : target.inputs()) {
            fault(wire, target).ifPresent(message -> problems.add(Problem.error(new Place.AtWire(wire.id()), message)));
            if (topology.backWires().contains(wire.id())) {
                problems.add(Problem.warning(
                        new Place.AtWire(wire.id()),
                        "The wire from " + wire.from() + " closes a loop, which can deadlock under back-pressure"));
            }
        }
    }

    private Optional<String> fault(Wire wire, CheckedComponent target) {
        CheckedComponent source = topology.components().get(wire.from());
        if (source == null) {
            return Optional.of("There is no component named " + wire.from());
        }
        if (target.isSource()) {
            return Optional.of("A spout takes no input. Remove the wire from " + wire.from());
        }
        if (!source.component().streams().contains(wire.stream())) {
            return Optional.of(wire.from() + " has no stream " + wire.stream() + ". "
                    + Wording.listing("It has", source.component().streams()));
        }
        return directness(wire, source)
                .or(() -> groupingFields(wire))
                .or(() -> mixedInputs(wire, target))
                .or(() -> splitKey(wire, target));
    }

    private static Optional<String> directness(Wire wire, CheckedComponent source) {
        boolean direct = source.type().isDirect(wire.stream(), source.values());
        return direct == (wire.grouping().kind() == Grouping.Kind.DIRECT)
                ? Optional.empty()
                : Optional.of("The stream " + wire.stream() + " of " + wire.from()
                        + (direct ? " is direct, so it needs" : " is not direct, so it cannot take")
                        + " the direct grouping");
    }

    private Optional<String> groupingFields(Wire wire) {
        Grouping grouping = wire.grouping();
        if (grouping.kind() == Grouping.Kind.CUSTOM
                && grouping.object().isEmpty()
                && !(SourceVersion.isName(grouping.className())
                        && grouping.className().matches("[\\w$]+(\\.[\\w$]+)+"))) {
            return Optional.of(
                    "The custom grouping from " + wire.from() + " needs the name of a class, with its package");
        }
        if (grouping.kind().takesFields() && grouping.fields().isEmpty()) {
            return Optional.of(
                    "The " + grouping.kind().word() + " grouping from " + wire.from() + " needs at least one field");
        }
        if (Set.copyOf(grouping.fields()).size() < grouping.fields().size()) {
            return Optional.of("The grouping from " + wire.from() + " names a field twice");
        }
        return topology.schema(wire)
                .flatMap(schema -> grouping.fields().stream()
                        .filter(name -> schema.field(name).isEmpty())
                        .findFirst()
                        .map(name -> "The stream " + wire.stream() + " of " + wire.from() + " has no field " + name
                                + " to group by. " + Wording.listing("It has", schema.names())));
    }

    /** A sink writes whatever it gets, but a step is compiled for one set of fields. */
    private Optional<String> mixedInputs(Wire wire, CheckedComponent target) {
        return target.input()
                .filter(input -> target.role() == Role.STEP && !target.isRaw())
                .filter(input -> !target.type().hasSides())
                .flatMap(input -> topology.schema(wire)
                        .filter(schema -> !Set.copyOf(schema.fields()).equals(Set.copyOf(input.fields())))
                        .map(schema -> "All inputs of a step need the same fields, but " + wire.from() + " brings ("
                                + schema + ") and another input brings (" + input + ")"));
    }

    private static Optional<String> splitKey(Wire wire, CheckedComponent target) {
        List<String> key = target.type().stateKey(target.values()).orElse(null);
        if (key == null || target.tasks() == 1) {
            return Optional.empty();
        }
        Grouping grouping = wire.grouping();
        if (!keepsTogether(grouping, key)) {
            return Optional.of("The grouping \"" + grouping.label() + "\" from " + wire.from()
                    + " would send one key to several of its " + target.tasks()
                    + " tasks, and each would keep its own result. Use \""
                    + (key.isEmpty() ? Grouping.of(Grouping.Kind.GLOBAL) : Grouping.fields(key)).label() + "\"");
        }
        return target.inputs().stream()
                .filter(other -> keepsTogether(other.grouping(), key))
                .findFirst()
                .filter(first -> !first.grouping().equals(grouping))
                .map(first -> "The wires from " + first.from() + " and " + wire.from()
                        + " would send one key to different tasks. Give both the grouping \""
                        + first.grouping().label() + "\"");
    }

    private static boolean keepsTogether(Grouping grouping, List<String> key) {
        return grouping.kind() == Grouping.Kind.GLOBAL
                || (grouping.kind() == Grouping.Kind.FIELDS && key.containsAll(grouping.fields()));
    }
}
