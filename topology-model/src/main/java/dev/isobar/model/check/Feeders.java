package dev.isobar.model.check;

import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.declaration.WindowedType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiPredicate;

/**
 * Where a step's tuples come from.
 *
 * @param heads the nearest sources and windowed steps: the components at which tuples start
 * @param between the components on the way from those
 */
public record Feeders(List<CheckedComponent> heads, List<CheckedComponent> between) {
    public static Feeders of(CheckedTopology checked, CheckedComponent card) {
        return walk(
                checked,
                card,
                (from, wire) ->
                        from.type() instanceof WindowedType && wire.stream().equals(ComponentType.DEFAULT_STREAM));
    }

    static List<CheckedComponent> sourcesOf(CheckedTopology checked, CheckedComponent card) {
        return walk(checked, card, (from, wire) -> false).heads();
    }

    private static Feeders walk(
            CheckedTopology checked, CheckedComponent card, BiPredicate<CheckedComponent, Wire> startsTuples) {
        Map<String, CheckedComponent> heads = new LinkedHashMap<>();
        Map<String, CheckedComponent> between = new LinkedHashMap<>();
        Deque<Wire> wires = new ArrayDeque<>(card.inputs());
        while (!wires.isEmpty()) {
            Wire wire = wires.remove();
            CheckedComponent from = checked.components().get(wire.from());
            if (from == null || checked.backWires().contains(wire.id())) {
                continue;
            }
            if (from.role() == ComponentType.Role.SOURCE || startsTuples.test(from, wire)) {
                heads.put(from.id(), from);
            } else if (between.put(from.id(), from) == null) {
                wires.addAll(from.inputs());
            }
        }
        return new Feeders(List.copyOf(heads.values()), List.copyOf(between.values()));
    }

    /** Whether a component on the way gives a field of this name a new value. */
    public boolean rewrite(String field) {
        return between.stream()
                .anyMatch(card ->
                        card.type().properties().stream().anyMatch(property -> sets(property, card.values(), field)));
    }

    private static boolean sets(Property property, Values values, String field) {
        return switch (property.kind()) {
            case FIELD_NAME -> values.text(property).equals(field);
            case FIELDS -> values.schema(property).field(field).isPresent();
            case FORMULAS ->
                values.formulas(property).stream()
                        .anyMatch(formula -> formula.field().name().equals(field));
            case TABLE ->
                values.rows(property).stream()
                        .anyMatch(row -> property.columns().stream().anyMatch(column -> sets(column, row, field)));
            default -> false;
        };
    }
}
