package dev.isobar.model.edit;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Advice;
import dev.isobar.model.declaration.CardFix;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Carries out the quick fixes that declarations describe. */
final class CardFixes {
    private CardFixes() {}

    static Edit of(String card, Advice.Fix fix) {
        return fix.changes().stream()
                .map(change -> new Edit(fix.name(), topology -> apply(topology, card, change)))
                .reduce(Edit::then)
                .orElseThrow();
    }

    private static Topology apply(Topology topology, String id, CardFix change) {
        if (change instanceof CardFix.Keep keep) {
            return Edits.change(
                    topology,
                    keep.loss().card(),
                    card -> with(card, card.type().keeping(keep.loss().field(), card.written())));
        }
        return change instanceof CardFix.Bypass bypass
                ? bypass(topology, id, bypass.step())
                : Edits.change(topology, id, card -> changed(card, change));
    }

    static Component with(Component card, Map<Property, Value> values) {
        Component changed = card;
        for (Map.Entry<Property, Value> entry : values.entrySet()) {
            changed = changed.with(entry.getKey(), entry.getValue());
        }
        return changed;
    }

    private static Component changed(Component card, CardFix change) {
        if (change instanceof CardFix.Assign assign) {
            return card.with(assign.property(), assign.value());
        }
        if (change instanceof CardFix.Append append) {
            return card.with(append.property(), appended(card.value(append.property()), append.more()));
        }
        return change instanceof CardFix.AssignCells cells
                ? card.with(cells.table(), withCells((Value.Rows) card.value(cells.table()), cells))
                : card.without(((CardFix.Unset) change).property());
    }

    private static Value appended(Value value, Value more) {
        return value instanceof Value.Names names
                ? new Value.Names(Stream.concat(names.names().stream(), ((Value.Names) more).names().stream())
                        .distinct()
                        .toList())
                : new Value.Text(((Value.Text) value).text() + ((Value.Text) more).text());
    }

    private static Value withCells(Value.Rows table, CardFix.AssignCells change) {
        List<Map<String, String>> rows = new ArrayList<>(table.rows());
        if (change.row() < rows.size()) {
            Map<String, String> row = new HashMap<>(rows.get(change.row()));
            change.cells().forEach((column, text) -> row.put(column.key(), text));
            row.values().removeIf(String::isEmpty);
            rows.set(change.row(), row);
        }
        return new Value.Rows(rows);
    }

    private static Topology bypass(Topology topology, String id, String step) {
        Wire.Id wire = new Wire.Id(step, ComponentType.DEFAULT_STREAM, id);
        if (topology.wire(wire).isEmpty()) {
            return topology;
        }
        return topology.inputs().getOrDefault(step, List.of()).stream()
                .map(input -> Edits.addWire(new Wire.Id(input.from(), input.stream(), id)))
                .reduce(Edits.delete(Set.of(), Set.of(wire)), Edit::then)
                .apply(topology);
    }
}
