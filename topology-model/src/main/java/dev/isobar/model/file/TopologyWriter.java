package dev.isobar.model.file;

import static java.util.stream.Collectors.joining;

import dev.isobar.api.Field;
import dev.isobar.model.Component;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Position;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.group.Use;
import dev.isobar.model.own.SharedTables;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes a topology in a stable order, one fact to a line, and leaves defaults out. */
final class TopologyWriter {

    private final StringBuilder out = new StringBuilder();

    private TopologyWriter() {}

    /** For the drawn form of a topology, in which each use of a saved group is one card. */
    static String write(Topology topology) {
        return new TopologyWriter().topology(topology);
    }

    private String topology(Topology topology) {
        line(0, "isobar: " + TopologyFile.VERSION);
        if (!topology.parameters().isEmpty()) {
            line(0, "\nparameters:");
            topology.parameters().forEach((name, value) -> line(1, Scalars.spell(name) + ": " + Scalars.spell(value)));
        }
        out.append(ConnectionsFile.spell(topology.connections().own()));
        if (!topology.settings().values().isEmpty()) {
            line(0, "\nconfig:");
            config(1, topology.settings());
        }
        for (Property table : SharedTables.TABLES) {
            if (topology.shared().get(table) instanceof Value.Rows rows && !rows.isEmpty()) {
                line(0, "\n" + table.key() + ":");
                rows(1, table, rows);
            }
        }
        line(0, "\ncomponents:");
        Map<String, List<Wire>> inputs = topology.inputs();
        topology.components()
                .forEach(component -> component(component, inputs.getOrDefault(component.id(), List.of())));
        if (!topology.groups().isEmpty()) {
            line(0, "\n" + GroupSyntax.GROUPS + ":");
            topology.groups().forEach(group -> line(1, GroupSyntax.spell(group)));
        }
        line(0, "\nlayout:");
        for (Component component : topology.components()) {
            Position at = topology.positions().get(component.id());
            if (at != null) {
                line(1, Scalars.spell(component.id()) + ": {" + position(at) + "}");
            }
        }
        if (!topology.notes().isEmpty()) {
            line(0, "\nnotes:");
            topology.notes()
                    .forEach(note ->
                            line(1, "- {" + position(note.position()) + ", text: " + Scalars.spell(note.text()) + "}"));
        }
        return out.toString();
    }

    private static String position(Position at) {
        return "x: " + at.x() + ", y: " + at.y();
    }

    private void component(Component component, List<Wire> inputs) {
        line(1, Scalars.spell(component.id()) + ":");
        Optional<Use> use = Use.in(component);
        line(
                2,
                use.map(of -> GroupSyntax.SAVED_GROUP + ": " + Scalars.spell(of.group()))
                        .orElse("type: " + component.type().about().id()));
        if (!component.lastingId().equals(component.id())) {
            line(2, "lasting-id: " + Scalars.spell(component.lastingId()));
        }
        for (ParallelismField count : ParallelismField.values()) {
            String text = component.count(count);
            if (!text.equals(count == ParallelismField.EXECUTORS ? "1" : "")) {
                line(2, count.key() + ": " + Scalars.spell(text));
            }
        }
        if (!inputs.isEmpty()) {
            line(2, "inputs:");
            inputs.forEach(wire -> line(3, "- {" + (use.isPresent() ? start(wire) : input(wire)) + "}"));
        }
        use.ifPresent(of -> GroupSyntax.spell(of).forEach(text -> line(2, text)));
        if (!component.properties().isEmpty()) {
            line(2, "properties:");
            writeProperties(component);
        }
        if (!component.config().values().isEmpty()) {
            line(2, "config:");
            config(3, component.config());
        }
    }

    /** A card's properties as a mapping of their own. */
    static String properties(Component component) {
        TopologyWriter writer = new TopologyWriter();
        writer.writeProperties(component);
        return writer.out.isEmpty() ? "{}" : writer.out.toString();
    }

    private void writeProperties(Component component) {
        component.type().properties().stream()
                .filter(property -> component.properties().containsKey(property.key()))
                .forEach(property -> property(property, component.value(property)));
    }

    private static String start(Wire wire) {
        return "from: " + Scalars.spell(wire.from())
                + (wire.stream().equals(ComponentType.DEFAULT_STREAM)
                        ? ""
                        : ", stream: " + Scalars.spell(wire.stream()));
    }

    private String input(Wire wire) {
        return start(wire) + ", grouping: " + wire.grouping().kind().word()
                + (wire.grouping().fields().isEmpty()
                        ? ""
                        : ", fields: " + list(wire.grouping().fields()))
                + (wire.grouping().className().isEmpty()
                        ? ""
                        : ", class: " + Scalars.spell(wire.grouping().className()))
                + (wire.fusible() ? "" : ", fuse: false");
    }

    private void property(Property property, Value value) {
        String key = Scalars.spell(property.key());
        if (value instanceof Value.Text text) {
            line(3, key + ": " + Scalars.spell(text.text()));
        } else if (value instanceof Value.Names names) {
            line(3, key + ": " + list(names.names()));
        } else if (value instanceof Value.Fields fields) {
            line(3, key + ":");
            fields.schema().fields().forEach(field -> line(4, "- {" + field(field) + "}"));
        } else if (value instanceof Value.Rows table) {
            line(3, key + ":");
            rows(4, property, table);
        } else if (value instanceof Value.Formulas formulas) {
            line(3, key + ":");
            formulas.formulas()
                    .forEach(formula -> line(
                            4,
                            "- {" + field(formula.field()) + ", expression: " + Scalars.spell(formula.expression())
                                    + "}"));
        }
    }

    private void rows(int depth, Property property, Value.Rows table) {
        table.rows()
                .forEach(row -> line(
                        depth,
                        property.columns().stream()
                                .map(Property::key)
                                .filter(row::containsKey)
                                .map(column ->
                                        Scalars.spell(column) + ": " + Scalars.spell(row.getOrDefault(column, "")))
                                .collect(joining(", ", "- {", "}"))));
    }

    private String field(Field field) {
        return "name: " + Scalars.spell(field.name()) + ", type: "
                + Scalars.spell(field.type().toString()) + (field.optional() ? ", optional: true" : "");
    }

    private String list(List<String> names) {
        return names.stream().map(Scalars::spell).collect(joining(", ", "[", "]"));
    }

    private void config(int depth, Settings config) {
        config.values().forEach((key, value) -> line(depth, Scalars.spell(key) + ": " + ConfigText.spell(value)));
    }

    private void line(int depth, String text) {
        out.append("  ".repeat(depth)).append(text).append('\n');
    }
}
