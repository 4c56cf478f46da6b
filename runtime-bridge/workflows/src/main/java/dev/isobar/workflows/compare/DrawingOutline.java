package dev.isobar.workflows.compare;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.diff.TopologyDiff;
import dev.isobar.cluster.diff.TopologyOutline;
import dev.isobar.cluster.reading.TopologyReading;
import dev.isobar.components.probe.protocol.Plan;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.Settings;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.check.StoreSettings;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.own.SharedTables;
import dev.isobar.workflows.compiled.FrameworkComponents;
import java.io.File;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Outlines a drawing, or a running topology, in the terms of cards and their properties. */
final class DrawingOutline {
    private static final String TYPE = "type";
    private static final String EXECUTORS = "executors";
    private static final String TASKS = "tasks";
    private static final String RUNS_IN = "runs in the bolt";

    private DrawingOutline() {}

    /** With its parameters filled in. {@code plan} tells which cards share a bolt. */
    static TopologyOutline<Wire.Id> of(CheckedTopology checked, Plan plan) {
        Map<String, Map<String, String>> cards = new LinkedHashMap<>();
        for (CheckedComponent card : checked.components().values()) {
            Map<String, String> facts = new LinkedHashMap<>();
            facts.put(TYPE, card.type().about().name());
            facts.put(EXECUTORS, String.valueOf(card.component().executors()));
            facts.put(TASKS, String.valueOf(card.tasks()));
            for (Property property : card.type().properties()) {
                String value = spell(property, card.values().get(property));
                facts.put(property.label(), value.replace(checked.bindings().project() + File.separator, ""));
            }
            facts.putAll(spell(checked.config(card)));
            cards.put(card.id(), facts);
        }
        addHosts(cards, plan);
        Map<String, String> config = spell(checked.config());
        Stream.of(Settings.Setting.values())
                .forEach(setting -> config.put(
                        setting.key(), String.valueOf(checked.config().get(setting))));
        SharedTables.TABLES.stream()
                .filter(table -> !checked.shared().get(table).isEmpty())
                .forEach(table ->
                        config.put(table.label(), spell(table, checked.shared().get(table))));
        checked.stateStore()
                .filter(store -> !store.isBorrowed())
                .ifPresent(store -> config.put(StoreSettings.URL.key(), store.url()));
        Map<Wire.Id, String> wires = new HashMap<>();
        checked.topology()
                .wires()
                .forEach(wire -> wires.putIfAbsent(wire.id(), wire.grouping().label()));
        return new TopologyOutline<>(cards, wires, config);
    }

    /** What any cluster tells: the cards, their sizes, the wires and, for Isobar's own topologies, the types. */
    static TopologyOutline<Wire.Id> of(TopologyReading reading, Optional<Plan> plan, Set<String> configKeys) {
        Map<String, Map<String, String>> cards = new LinkedHashMap<>();
        reading.components().stream()
                .filter(component -> !component.id().startsWith("$"))
                .forEach(component -> cards.put(component.id(), new LinkedHashMap<>()));
        plan.ifPresent(known -> {
            known.cards().stream()
                    .filter(card -> cards.containsKey(card.id()))
                    .forEach(card -> Catalog.BUILT_IN
                            .find(card.type())
                            .ifPresent(type -> requireNonNull(cards.get(card.id()))
                                    .put(TYPE, type.about().name())));
            addHosts(cards, known);
        });
        Map<Wire.Id, String> wires = new HashMap<>();
        reading.wires().stream()
                .filter(wire -> !wire.from().stream().startsWith("$") && !FrameworkComponents.isSignal(wire.from()))
                .forEach(wire -> wires.put(
                        new Wire.Id(wire.from().component(), wire.from().stream(), wire.to()),
                        wire.grouping().label().replace("local or shuffle", Grouping.Kind.LOCAL_OR_SHUFFLE.word())));
        Map<String, String> config = new TreeMap<>(reading.config().values());
        config.keySet().retainAll(configKeys);
        config.replaceAll((key, text) -> text.matches("(?s)[\\[{].*") ? respell(text) : text);
        return new TopologyOutline<>(cards, wires, config);
    }

    /** With the executors that run now, which a rebalance changes. */
    static TopologyOutline<Wire.Id> sizedAs(TopologyOutline<Wire.Id> outline, TopologyReading reading) {
        Map<String, Map<String, String>> sized = new LinkedHashMap<>(outline.components());
        sized.replaceAll((id, facts) -> {
            Map<String, String> now = new LinkedHashMap<>(facts);
            reading.component(id).filter(live -> live.executors() > 0).ifPresent(live -> {
                now.put(EXECUTORS, String.valueOf(live.executors()));
                now.put(TASKS, String.valueOf(live.tasks()));
            });
            return now;
        });
        return new TopologyOutline<>(sized, outline.wires(), outline.config());
    }

    /**
     * Compares only what both sides can know.
     *
     * @param complete whether the deployed side is a drawing too. If not, only the facts that it has are compared.
     */
    static TopologyDiff<Wire.Id> diff(
            TopologyOutline<Wire.Id> deployed, TopologyOutline<Wire.Id> drawn, boolean complete) {
        Map<String, Map<String, String>> before = new LinkedHashMap<>(deployed.components());
        Map<String, Map<String, String>> after = new LinkedHashMap<>(drawn.components());
        drawn.components().forEach((id, is) -> {
            Map<String, String> was = before.get(id);
            // The properties of different component types cannot be compared.
            boolean sameType = was != null && Objects.equals(was.get(TYPE), is.get(TYPE));
            if (was != null && !(complete && sameType)) {
                before.put(id, sameType ? was : only(was, is.keySet()));
                after.put(id, only(is, was.keySet()));
            }
        });
        Map<Wire.Id, String> wires = new HashMap<>(deployed.wires());
        drawn.wires().forEach((id, is) -> wires.computeIfPresent(id, (same, was) -> mayBe(was, is) ? is : was));
        return TopologyDiff.between(
                new TopologyOutline<>(before, wires, deployed.config()),
                new TopologyOutline<>(after, drawn.wires(), drawn.config()));
    }

    private static Map<String, String> only(Map<String, String> facts, Set<String> names) {
        Map<String, String> kept = new LinkedHashMap<>(facts);
        kept.keySet().retainAll(names);
        return kept;
    }

    /**
     * Whether a grouping's label from the cluster may mean the same as the drawing's. Storm UI gives no fields, and no
     * cluster names a custom grouping.
     */
    private static boolean mayBe(String read, String drawn) {
        return read.equals(drawn)
                || (read.equals("fields") && drawn.matches("(?s)global|fields: .*"))
                || (read.equals("custom") && drawn.matches("(?s)(custom|partial-key): .*"));
    }

    private static void addHosts(Map<String, Map<String, String>> cards, Plan plan) {
        plan.cards()
                .forEach(card -> cards.getOrDefault(card.id(), new HashMap<>()).put(RUNS_IN, card.host()));
    }

    private static String respell(String json) {
        try {
            return ConfigText.spell(ConfigText.parse(json));
        } catch (FormatException plainText) {
            return json;
        }
    }

    private static Map<String, String> spell(Settings settings) {
        Map<String, String> spelled = new TreeMap<>();
        settings.values()
                .forEach((key, value) -> spelled.put(
                        key, value instanceof ConfigValue.Text text ? text.text() : ConfigText.spell(value)));
        return spelled;
    }

    private static String spell(Property property, Value value) {
        if (value instanceof Value.Names names) {
            return String.join(", ", names.names());
        }
        if (value instanceof Value.Fields fields) {
            return fields.schema().toString();
        }
        if (value instanceof Value.Formulas list) {
            return list.formulas().stream()
                    .map(formula -> formula.field() + " = " + formula.expression())
                    .collect(joining("; "));
        }
        if (value instanceof Value.Rows table) {
            return table.rows().stream()
                    .map(row -> property.columns().stream()
                            .filter(column -> row.containsKey(column.key()))
                            .map(column -> column.key() + " " + row.get(column.key()))
                            .collect(joining(", ")))
                    .collect(joining("; "));
        }
        return ((Value.Text) value).text();
    }
}
