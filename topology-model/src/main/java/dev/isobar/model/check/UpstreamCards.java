package dev.isobar.model.check;

import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Where a step's tuples come from.
 *
 * @param heads the nearest sources, windowed steps and steps with timers: the components at which tuples start
 * @param between the components on the way from those
 */
public record UpstreamCards(List<CheckedComponent> heads, List<CheckedComponent> between) {
    public static UpstreamCards of(CheckedTopology checked, CheckedComponent card) {
        return walk(checked, card, true);
    }

    /** The sources whose records reach a card, or go into results that do. */
    public static List<CheckedComponent> sourcesOf(CheckedTopology checked, CheckedComponent card) {
        return walk(checked, card, false).heads();
    }

    private static UpstreamCards walk(CheckedTopology checked, CheckedComponent card, boolean stopAtHeadSteps) {
        Map<String, CheckedComponent> heads = new LinkedHashMap<>();
        Map<String, CheckedComponent> between = new LinkedHashMap<>();
        Deque<Wire> wires = new ArrayDeque<>(card.inputs());
        while (!wires.isEmpty()) {
            Wire wire = wires.remove();
            CheckedComponent from = checked.components().get(wire.from());
            if (from == null || checked.backWires().contains(wire.id())) {
                continue;
            }
            boolean isSource = from.isSource();
            boolean isHeadStep = stopAtHeadSteps && from.isHeadStep();
            if (isSource || (isHeadStep && carriesResults(from, wire.stream()))) {
                heads.put(from.id(), from);
            }
            if (!isSource && (!isHeadStep || carriesInput(wire.stream())) && between.put(from.id(), from) == null) {
                wires.addAll(from.inputs());
            }
        }
        return new UpstreamCards(List.copyOf(heads.values()), List.copyOf(between.values()));
    }

    /**
     * Whether a stream has tuples that start at this step. A failed timer goes to the errors stream under a new id, so
     * the errors of a step with timers hold both its results and its input.
     */
    static boolean carriesResults(CheckedComponent headStep, String stream) {
        return stream.equals(ComponentType.ERRORS_STREAM)
                ? !headStep.isWindowed()
                : !stream.equals(ComponentType.LATE_STREAM);
    }

    private static boolean carriesInput(String stream) {
        return stream.equals(ComponentType.ERRORS_STREAM) || stream.equals(ComponentType.LATE_STREAM);
    }

    /** Whether a component on the way gives a field of this name a new value. */
    public boolean rewrites(String field) {
        return between.stream()
                .anyMatch(card -> adds(card, field)
                        || card.type().properties().stream()
                                .anyMatch(property -> sets(property, card.values(), field)));
    }

    /** A step may add a field that none of its properties names, as Explode does with the members of an item. */
    private static boolean adds(CheckedComponent card, String field) {
        return !card.isStateful()
                && card.input().filter(input -> input.field(field).isEmpty()).isPresent()
                && card.output(ComponentType.DEFAULT_STREAM)
                        .flatMap(output -> output.field(field))
                        .isPresent();
    }

    private static boolean sets(Property property, Values values, String field) {
        return switch (property.kind()) {
            case FIELD_NAME -> values.text(property).equals(field);
            case INPUT_PATH -> values.text(property).endsWith("." + field);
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
