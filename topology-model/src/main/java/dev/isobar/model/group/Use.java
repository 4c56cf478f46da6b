package dev.isobar.model.group;

import dev.isobar.model.Component;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.declaration.Code;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.schema.Schema;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The type of the one card that stands for a use of a saved group. {@link Uses} replaces that card by the group's. It
 * stays only where that cannot be done, so that the drawing opens and saves with nothing lost.
 *
 * @param group the saved group's name
 * @param saved empty if it is missing or cannot be read
 * @param values of the parameters that do not have their defaults
 * @param own what this use sets for single cards, by the name that the card first had in the saved group
 * @param wired the streams that the drawing's wires start from, which are its ports whatever the saved group has
 * @param fault why it cannot be expanded; empty if it can
 */
public record Use(
        String group,
        Optional<SavedGroup> saved,
        Map<String, String> values,
        Map<String, OwnSettings> own,
        List<String> wired,
        String fault)
        implements ComponentType {
    public static final String ICON = "fth-package";

    /** What one use can set for one of its cards. Empty text follows the saved group. */
    public record OwnSettings(String lastingId, String executors, String tasks) {
        static final OwnSettings NONE = new OwnSettings("", "", "");

        public String count(ParallelismField count) {
            return count == ParallelismField.EXECUTORS ? executors : tasks;
        }
    }

    public Use {
        values = Collections.unmodifiableMap(new TreeMap<>(values));
        own = Collections.unmodifiableMap(new TreeMap<>(own));
        wired = List.copyOf(wired);
    }

    /** A new use, named after the group. */
    public static Component cardOf(SavedGroup saved) {
        return Component.of(saved.name(), new Use(saved.name(), Optional.of(saved), Map.of(), Map.of(), List.of(), ""));
    }

    public static Optional<Use> in(Component card) {
        return card.type() instanceof Use use ? Optional.of(use) : Optional.empty();
    }

    public Component on(Component card) {
        return card.withType(this, Map.of());
    }

    public Use of(SavedGroup newSaved) {
        return new Use(newSaved.name(), Optional.of(newSaved), values, own, List.of(), "");
    }

    /** With no saved group, for this reason. */
    public Use lacking(String reason) {
        return new Use(group, Optional.empty(), values, own, wired, reason);
    }

    public Use withValues(Map<String, String> newValues) {
        return new Use(group, saved, newValues, own, wired, fault);
    }

    /** For a copy, which must not take the state that the cards of this use brought with them. */
    public Use withoutLastingIds() {
        Map<String, OwnSettings> sizes = new HashMap<>(own);
        sizes.replaceAll((card, set) -> new OwnSettings("", set.executors(), set.tasks()));
        sizes.values().removeIf(OwnSettings.NONE::equals);
        return withOwn(sizes);
    }

    Use withOwn(Map<String, OwnSettings> newOwn) {
        return new Use(group, saved, values, newOwn, wired, fault);
    }

    Use withFault(String newFault, List<String> newWired) {
        return new Use(group, saved, values, own, newWired, newFault);
    }

    /** The value of each of the saved group's parameters in this use, in the saved group's order. */
    public Map<String, String> parameters() {
        Map<String, String> all = new LinkedHashMap<>(
                saved.map(known -> known.body().parameters()).orElse(Map.of()));
        all.putAll(values);
        return all;
    }

    @Override
    public About about() {
        return new About(
                "group." + group,
                group,
                saved.map(SavedGroup::role).filter(role -> fault.isEmpty()).orElse(Role.STEP),
                ICON,
                "A saved group",
                "Each use has its own name, parameters and state. A change to the saved group reaches every use.");
    }

    @Override
    public List<Property> properties() {
        return List.of();
    }

    @Override
    public Optional<String> whyUnavailable() {
        return Optional.of(fault).filter(text -> !text.isEmpty());
    }

    @Override
    public List<String> streams(Values unused) {
        return Stream.concat(saved.stream().flatMap(known -> known.outputs().keySet().stream()), wired.stream())
                .distinct()
                .toList();
    }

    @Override
    public Schema output(Schema input, Values unused) {
        return Schema.EMPTY;
    }

    /** Its cards may have checkpoints, so a rename must keep its lasting id. */
    @Override
    public boolean answersCanChange(Values unused) {
        return true;
    }

    @Override
    public String code(Schema input, Values unused, Code code) {
        throw new IllegalStateException(fault);
    }
}
