package dev.isobar.model.check;

import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.Place;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.ComponentType.Scaling;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.InputSides;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.meaning.Meaning;
import dev.isobar.model.own.SharedTables;
import dev.isobar.model.own.SystemInputs;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Finds what Storm would refuse, what would crash a worker, and what would give a wrong result. */
public final class Checker {
    /** How far a rebalance can scale a stateless step whose tasks are left to Isobar. */
    private static final int TASKS_PER_EXECUTOR = 4;

    private Checker() {}

    public static CheckedTopology check(Topology topology, Bindings bindings) {
        List<Problem> problems = new ArrayList<>();
        Parameters parameters = new Parameters(topology, bindings);
        FlowOrder order = FlowOrder.of(topology);
        Map<String, List<Wire>> inputs = topology.inputs();
        Map<String, CheckedComponent> done = new LinkedHashMap<>();

        boolean hasOwnCards =
                topology.components().stream().anyMatch(card -> card.type().host() == EngineHost.NONE);
        Values shared = parameters.resolve(topology.shared());
        for (Component written : order.components()) {
            Component component = parameters.resolveCounts(
                    written, fault -> problems.add(Problem.error(new Place.AtComponent(written.id()), fault)));
            Map<Property, Value> values = new HashMap<>();
            Set<Property> unresolved = new HashSet<>();
            Component connected =
                    ConnectedCards.resolve(component, topology.connections(), parameters, unresolved, problems);
            int firstOfCard = problems.size();
            for (Property property : component.type().properties()) {
                values.put(property, parameters.resolve(property, connected.value(property), fault -> {
                    unresolved.add(property);
                    problems.add(Problem.error(CheckedComponent.alone(component).at(property), fault));
                }));
            }
            List<Wire> wires = inputs.getOrDefault(component.id(), List.of());
            Values resolved = new Values(values).resolvedFrom(connected.written(), parameters.values());
            if (component.type().origin() == CodeOrigin.JAVA_CLASS) {
                resolved = resolved.plus(SharedTables.neededBy(resolved, shared));
            }
            if (component.type().hasSides()) {
                resolved = resolved.with(InputSides.of(schemas(wires, done).toList()));
            }
            CheckedComponent checked = new CheckedComponent(
                            component,
                            resolved,
                            wires,
                            input(component, wires, done),
                            meanings(wires, done),
                            tasks(component, wires),
                            Optional.empty())
                    .withInferred();
            done.put(component.id(), checked);
            Optional<String> unavailable = component.type().whyUnavailable();
            if (unavailable.isPresent()) {
                problems.add(checked.error(unavailable.get()));
                continue;
            }
            checkCard(checked, problems);
            ConfigChecks.check(Optional.of(component.id()), component.config(), parameters, hasOwnCards, problems);
            if (PropertyChecks.check(checked, unresolved, problems)) {
                checked.input()
                        .flatMap(input -> checked.type().faultInStreams(input, checked.values()))
                        .ifPresent(fault -> problems.add(checked.error(fault)));
                checked.advice()
                        .forEach(advice -> problems.add(
                                Problem.warning(checked.at(advice.property(), advice.row()), advice.message())));
            }
            problems.subList(firstOfCard, problems.size())
                    .replaceAll(problem -> ConnectedCards.named(checked, problem));
        }

        CheckedTopology withSchemas = new CheckedTopology(topology, bindings, done, order.backWires(), List.of());
        WireChecks wireChecks = new WireChecks(withSchemas, problems);
        done.values().forEach(wireChecks::checkInputsOf);
        new OwnCodeChecks(withSchemas, problems).check();
        new SharedChecks(withSchemas, problems).check(parameters);
        checkWhole(withSchemas, problems);
        StateChecks.check(withSchemas, problems);
        LastingIdChecks.check(topology, problems);
        ConfigChecks.check(Optional.empty(), topology.settings(), parameters, hasOwnCards, problems);
        checkOverrides(withSchemas, parameters.used(), problems);
        return withSchemas.plus(problems);
    }

    private static Optional<Schema> input(
            Component component, List<Wire> wires, Map<String, CheckedComponent> upstream) {
        if (component.type().about().role() == Role.SOURCE) {
            return Optional.of(Schema.EMPTY);
        }
        return schemas(wires, upstream)
                .findFirst()
                // The user's bolt needs no schema to run.
                .or(() -> Optional.of(Schema.EMPTY)
                        .filter(none -> component.type().host() == EngineHost.NONE));
    }

    private static Stream<Schema> schemas(List<Wire> wires, Map<String, CheckedComponent> upstream) {
        return wires.stream()
                .flatMap(wire -> Stream.ofNullable(upstream.get(wire.from()))
                        .flatMap(source -> source.output(wire.stream()).stream()));
    }

    /** A wire that closes a loop comes from a card that is not checked yet, so its meaning is unknown. */
    private static List<Meaning> meanings(List<Wire> wires, Map<String, CheckedComponent> upstream) {
        return wires.stream()
                .map(wire -> Optional.ofNullable(upstream.get(wire.from()))
                        .map(source -> source.meaning(wire.stream()))
                        .orElse(Meaning.UNKNOWN))
                .toList();
    }

    private static int tasks(Component component, List<Wire> wires) {
        // Under an all grouping each spare task would get, and pass on, a copy of its own.
        boolean spare = component.type().scaling() == Scaling.STATELESS
                && wires.stream().noneMatch(wire -> wire.grouping().kind() == Grouping.Kind.ALL);
        return component.tasks().orElse(component.executors() * (spare ? TASKS_PER_EXECUTOR : 1));
    }

    private static void checkCard(CheckedComponent card, List<Problem> problems) {

        int executors = card.component().executors();
        Component.faultInId(card.id()).ifPresent(fault -> problems.add(card.error(fault)));
        if (card.type().scaling() == Scaling.SINGLE && Math.max(executors, card.tasks()) > 1) {
            problems.add(card.error(card.type().about().name() + " has one writer, so it takes 1 executor and 1 task"));
        } else if (executors > card.tasks()) {
            problems.add(card.error(
                    "Each of its " + executors + " executors needs a task, and it has only " + card.tasks()));
        }
        if (!card.isSource()
                && card.inputs().isEmpty()
                && card.values().get(SystemInputs.TABLE).isEmpty()) {
            problems.add(card.error("It has no input. Draw a wire to it"));
        }
    }

    private static void checkWhole(CheckedTopology checked, List<Problem> problems) {
        if (checked.components().values().stream().noneMatch(CheckedComponent::isSource)) {
            problems.add(Problem.error(new Place.Whole(), "The topology has no spout. Add a source"));
        }
        Map<Path, String> users = new HashMap<>();
        for (CheckedComponent card : checked.components().values()) {
            card.files(Property.Kind.INPUT_FILE)
                    .values()
                    .forEach(file -> users.put(file.normalize(), card.id() + " reads"));
        }
        for (CheckedComponent card : checked.components().values()) {
            card.files(Property.Kind.OUTPUT_FILE).forEach((property, file) -> {
                String other = users.putIfAbsent(file.normalize(), card.id() + " writes");
                if (other != null) {
                    problems.add(Problem.error(card.at(property), other + " " + file + " too. Choose another file"));
                }
            });
        }
    }

    private static void checkOverrides(CheckedTopology checked, Set<String> used, List<Problem> problems) {
        Set<String> declared = checked.topology().parameters().keySet();
        for (String name : new TreeSet<>(checked.bindings().overrides().keySet())) {
            if (!declared.contains(name) && !used.contains(name)) {
                String message =
                        "There is no parameter named " + name + ". " + Wording.listing("The topology has", declared);
                problems.add(Problem.error(new Place.Whole(), message));
            }
        }
    }
}
