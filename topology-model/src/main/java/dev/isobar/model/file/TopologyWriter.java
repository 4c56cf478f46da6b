package dev.isobar.model.file;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.Component;
import dev.isobar.model.Position;
import dev.isobar.model.Settings.Setting;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.schema.Field;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;

/** Writes a topology in a stable order, one fact to a line, and leaves defaults out. */
final class TopologyWriter {
    private static final Pattern PLAIN =
            Pattern.compile("[\\p{L}\\p{N}_/]([\\p{L}\\p{N}_./ <>=()+*-]{0,200}[\\p{L}\\p{N}_)])?");

    private final StringBuilder out = new StringBuilder();
    private final Dump quoting = new Dump(DumpSettings.builder()
            .setDefaultScalarStyle(ScalarStyle.DOUBLE_QUOTED)
            .setSplitLines(false)
            .build());

    private TopologyWriter() {}

    static String write(Topology topology) {
        return new TopologyWriter().topology(topology);
    }

    private String topology(Topology topology) {
        line(0, "isobar: " + TopologyFile.VERSION);
        if (!topology.parameters().isEmpty()) {
            line(0, "\nparameters:");
            topology.parameters().forEach((name, value) -> line(1, scalar(name) + ": " + scalar(value)));
        }
        if (!topology.settings().changed().isEmpty()) {
            line(0, "\nconfig:");
            new TreeMap<Setting, Integer>(topology.settings().changed())
                    .forEach((setting, value) -> line(1, setting.key() + ": " + value));
        }
        line(0, "\ncomponents:");
        Map<String, List<Wire>> inputs = topology.inputs();
        topology.components()
                .forEach(component -> component(component, inputs.getOrDefault(component.id(), List.of())));
        line(0, "\nlayout:");
        for (Component component : topology.components()) {
            Position at = topology.positions().get(component.id());
            if (at != null) {
                line(1, scalar(component.id()) + ": {x: " + at.x() + ", y: " + at.y() + "}");
            }
        }
        return out.toString();
    }

    private void component(Component component, List<Wire> inputs) {
        line(1, scalar(component.id()) + ":");
        line(2, "type: " + component.type().about().id());
        if (component.executors() != 1) {
            line(2, "executors: " + component.executors());
        }
        component.tasks().ifPresent(tasks -> line(2, "tasks: " + tasks));
        if (!inputs.isEmpty()) {
            line(2, "inputs:");
            inputs.forEach(wire -> line(3, "- {" + input(wire) + "}"));
        }
        if (!component.properties().isEmpty()) {
            line(2, "properties:");
            component.type().properties().stream()
                    .filter(property -> component.properties().containsKey(property.key()))
                    .forEach(property -> property(property, component.value(property)));
        }
    }

    private String input(Wire wire) {
        return "from: " + scalar(wire.from())
                + (wire.stream().equals(ComponentType.DEFAULT_STREAM) ? "" : ", stream: " + scalar(wire.stream()))
                + ", grouping: " + wire.grouping().kind().word()
                + (wire.grouping().fields().isEmpty()
                        ? ""
                        : ", fields: " + list(wire.grouping().fields()));
    }

    private void property(Property property, Value value) {
        String key = property.key();
        if (value instanceof Value.Text text) {
            line(3, key + ": " + scalar(text.text()));
        } else if (value instanceof Value.Names names) {
            line(3, key + ": " + list(names.names()));
        } else if (value instanceof Value.Fields fields) {
            line(3, key + ":");
            fields.schema().fields().forEach(field -> line(4, "- {" + field(field) + "}"));
        } else if (value instanceof Value.Rows table) {
            line(3, key + ":");
            table.rows()
                    .forEach(row -> line(
                            4,
                            property.columns().stream()
                                    .map(Property::key)
                                    .filter(row::containsKey)
                                    .map(column -> column + ": " + scalar(row.getOrDefault(column, "")))
                                    .collect(joining(", ", "- {", "}"))));
        } else if (value instanceof Value.Formulas formulas) {
            line(3, key + ":");
            formulas.formulas()
                    .forEach(formula -> line(
                            4, "- {" + field(formula.field()) + ", expression: " + scalar(formula.expression()) + "}"));
        }
    }

    private String field(Field field) {
        return "name: " + scalar(field.name()) + ", type: " + field.type().word()
                + (field.optional() ? ", optional: true" : "");
    }

    private String list(List<String> names) {
        return names.stream().map(this::scalar).collect(joining(", ", "[", "]"));
    }

    private String scalar(String text) {
        return PLAIN.matcher(text).matches() ? text : quoting.dumpToString(text).stripTrailing();
    }

    private void line(int depth, String text) {
        out.append("  ".repeat(depth)).append(text).append('\n');
    }
}
