package dev.isobar.app.canvas.diagram;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import dev.isobar.model.Component;
import dev.isobar.model.Place;
import dev.isobar.model.Position;
import dev.isobar.model.Topology;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.Problem;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.fusion.Fusion;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.schema.Schema;
import java.io.File;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Draws a checked topology as cards and wires. */
public final class Diagrams {
    private Diagrams() {}

    public static Diagram of(CheckedTopology checked) {
        Topology topology = checked.topology();
        Fusion fusion = Fusion.of(checked);
        Map<Place, List<Problem>> problems =
                checked.problems().stream().collect(groupingBy(problem -> cardOrWire(problem.place())));
        List<DiagramCard> cards = checked.components().values().stream()
                .map(component -> card(
                        component,
                        topology.positions().getOrDefault(component.id(), new Position(0, 0)),
                        marker(problems.get(new Place.AtComponent(component.id()))),
                        checked.caveat(component)))
                .toList();
        List<DiagramWire> wires = topology.wires().stream()
                .map(wire -> new DiagramWire(
                        wire.id(),
                        wire.grouping().label(),
                        marker(problems.get(new Place.AtWire(wire.id()))),
                        fusion.fuses(wire)))
                .toList();
        return Diagram.of(cards, wires).with(topology.notes(), schemas(checked));
    }

    private static Map<Port, Schema> schemas(CheckedTopology checked) {
        Map<Port, Schema> schemas = new HashMap<>();
        for (CheckedComponent card : checked.components().values()) {
            card.input().ifPresent(schema -> schemas.put(Port.input(card.id()), schema));
            for (String stream : card.component().streams()) {
                card.output(stream).ifPresent(schema -> schemas.put(Port.output(card.id(), stream), schema));
            }
        }
        return schemas;
    }

    /** The card of a component that is not on the drawing yet. */
    public static DiagramCard preview(Component component) {
        return card(
                CheckedComponent.alone(component),
                new Position(0, 0),
                Optional.empty(),
                component.type().caveat(component.written()));
    }

    private static DiagramCard card(
            CheckedComponent component, Position position, Optional<Marker> marker, Optional<Caveat> caveat) {
        ComponentType.About about = component.type().about();
        Optional<Schema> fields = about.role() == ComponentType.Role.SINK
                ? component.input()
                : component.output(ComponentType.DEFAULT_STREAM);
        return new DiagramCard(
                component.id(),
                position,
                about.role(),
                about.icon(),
                about.name(),
                component.component().executors(),
                summary(component),
                fields.map(schema -> String.join(", ", schema.names())).orElse(about.summary()),
                component.component().streams(),
                marker,
                caveat);
    }

    /** With the length of its windows, which is often all that tells two aggregates apart. */
    private static String summary(CheckedComponent card) {
        return Stream.concat(card.type().subject().stream(), card.type().windowProperty(card.values()).stream())
                .distinct()
                .map(property -> summary(property, card.values().get(property)))
                .filter(text -> !text.isEmpty())
                .collect(joining(" · "));
    }

    private static String summary(Property property, Value value) {
        if (property.equals(Recipe.CLASS) && value instanceof Value.Text name) {
            return name.text().substring(name.text().lastIndexOf('.') + 1);
        }
        if (value.isEmpty()) {
            return "";
        }
        if (value instanceof Value.Names names) {
            return "by " + String.join(", ", names.names());
        }
        if (value instanceof Value.Rows table) {
            String first = property.columns().get(0).key();
            return table.rows().stream()
                    .map(row -> row.getOrDefault(first, "…"))
                    .collect(joining(", "));
        }
        if (value instanceof Value.Formulas list) {
            return list.formulas().stream()
                    .map(formula -> formula.field().name() + " = " + formula.expression())
                    .collect(joining("; "));
        }
        String text = value instanceof Value.Text written ? written.text().replaceAll("\\s+", " ") : "";
        boolean file = property.kind() == Property.Kind.INPUT_FILE
                || property.kind() == Property.Kind.OUTPUT_FILE
                || (property.kind() == Property.Kind.LOCATION && new File(text).isAbsolute());
        return file ? text.substring(text.lastIndexOf(File.separatorChar) + 1) : text;
    }

    private static Place cardOrWire(Place place) {
        return place instanceof Place.AtWire
                ? place
                : place.owner().<Place>map(Place.AtComponent::new).orElse(place);
    }

    private static Optional<Marker> marker(@Nullable List<Problem> problems) {
        return Optional.ofNullable(problems)
                .map(found -> new Marker(
                        found.stream().anyMatch(Problem::isError),
                        found.stream().map(Problem::message).collect(joining("\n"))));
    }
}
