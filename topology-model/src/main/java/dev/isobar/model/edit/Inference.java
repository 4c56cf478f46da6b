package dev.isobar.model.edit;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.Checker;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import java.nio.file.Path;
import java.util.Map;

/** Handles the properties that a card infers from its input, during edits. */
final class Inference {
    private Inference() {}

    /** {@code after}, with the settings that a card takes from its first input, if it had none {@code before}. */
    static Topology whenWired(Topology before, Topology after, String id) {
        if (before.equals(after)
                || after.component(id).isEmpty()
                || before.wires().stream().anyMatch(wire -> wire.to().equals(id))) {
            return after;
        }
        CheckedComponent checked = check(after, id);
        // As written, since a parameter is a value even while it is empty.
        Map<Property, Value> values =
                checked.type().whenWired(checked.arriving(), checked.component().written());
        return values.isEmpty() ? after : Edits.change(after, id, card -> CardFixes.with(card, values));
    }

    /**
     * Whether a property would have this value if it were unset. It is then left unset, so that it keeps following the
     * input.
     */
    static boolean isImplied(Topology topology, Component card, Property property, Value value) {
        return card.type().inferable().contains(property)
                && check(Edits.mapComponent(topology, card.id(), same -> same.without(property)), card.id())
                        .values()
                        .get(property)
                        .equals(value);
    }

    private static CheckedComponent check(Topology topology, String id) {
        return Checker.check(topology, Bindings.defaults(Path.of("")))
                .component(id)
                .orElseThrow();
    }
}
