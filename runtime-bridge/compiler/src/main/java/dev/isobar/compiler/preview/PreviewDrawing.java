package dev.isobar.compiler.preview;

import dev.isobar.compiler.graph.Reachable;
import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edits;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Cuts a drawing down to what a preview can run. */
final class PreviewDrawing {
    private PreviewDrawing() {}

    /**
     * The drawing with one task per card and no sinks. Each card in {@code inputs} becomes a file source of its tuples,
     * written to {@code folder}. A sink whose errors are wired becomes a source of no tuples.
     */
    static Topology of(CheckedTopology checked, Map<String, List<PreviewTuple>> inputs, Path folder)
            throws IOException {
        List<Component> components = new ArrayList<>();
        Set<String> kept = new HashSet<>();
        for (Component drawn : checked.topology().components()) {
            CheckedComponent card = checked.component(drawn.id()).orElseThrow();
            Path file = folder.resolve(String.valueOf(components.size())).resolve("input.jsonl");
            if (inputs.containsKey(card.id()) || drawn.type().equals(GroupEdge.INPUT)) {
                Schema fields = card.output(ComponentType.DEFAULT_STREAM).orElse(Schema.EMPTY);
                components.add(standIn(card.id(), fields, inputs.getOrDefault(card.id(), List.of()), file));
            } else if (!Preview.isSink(drawn)) {
                components.add(withInferred(drawn, card).withParallelism(1, OptionalInt.of(1)));
                kept.add(card.id());
            } else if (checked.topology().wires().stream()
                    .anyMatch(wire -> wire.from().equals(card.id()))) {
                components.add(standIn(card.id(), ComponentType.ERRORS_SCHEMA, List.of(), file));
            }
        }
        return checked.topology()
                .ungrouped()
                .withComponents(components)
                .withWires(checked.topology().wires().stream()
                        .filter(wire -> kept.contains(wire.to()))
                        .map(wire -> wire.grouping().kind() == Grouping.Kind.DIRECT
                                ? wire
                                : wire.withGrouping(Grouping.SHUFFLE))
                        .toList());
    }

    private static Component standIn(String id, Schema fields, List<PreviewTuple> tuples, Path file)
            throws IOException {
        Files.createDirectories(file.getParent());
        Files.write(file, tuples.stream().map(PreviewTuple::toString).toList());
        return Catalog.fileSource(id, file, fields);
    }

    /** Sets inferred properties explicitly, since the step that they are inferred from may be replaced by a source. */
    private static Component withInferred(Component drawn, CheckedComponent card) {
        Component explicit = drawn;
        for (Map.Entry<Property, Value> inferred : card.inferred().entrySet()) {
            explicit = explicit.with(inferred.getKey(), inferred.getValue());
        }
        return explicit;
    }

    /** Without the components that have errors, and everything downstream of them. */
    static Topology withoutErrors(CheckedTopology checked) {
        Map<String, List<Wire>> outputs =
                checked.topology().wires().stream().collect(Collectors.groupingBy(Wire::from));
        Stream<String> faulty = checked.problems().stream()
                .filter(Problem::isError)
                .flatMap(problem -> problem.place().owner().stream());
        Set<String> out = Reachable.from(
                faulty, id -> outputs.getOrDefault(id, List.of()).stream().map(Wire::to));
        return Edits.delete(out, Set.of()).apply(checked.topology().ungrouped());
    }
}
