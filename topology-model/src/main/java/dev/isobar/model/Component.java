package dev.isobar.model;

import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A spout or bolt on the drawing.
 *
 * @param id its name on the card, and its component id in Storm
 * @param lastingId the id that its checkpoints are stored under: its first name, which survives a rename
 * @param tasks empty leaves the number to Isobar
 * @param properties by key. An absent property has its default, or the value that the type infers
 * @param countParameters for executors or tasks that are set by a parameter, that parameter's name
 */
public record Component(
        String id,
        String lastingId,
        ComponentType type,
        int executors,
        OptionalInt tasks,
        Map<String, Value> properties,
        Settings config,
        Map<ParallelismField, String> countParameters) {
    public static final int MAX_EXECUTORS = 1_000;
    public static final int MAX_TASKS = 4_000;

    // Storm keeps ids that start with two underscores for itself, and makes ZooKeeper paths and thread names of the
    // rest.
    private static final Pattern ID = Pattern.compile("[\\p{L}\\p{N}](\\P{C}{0,62}[^\\p{C}\\p{Z}])?");

    public Component {
        properties = Map.copyOf(properties);
        countParameters = Map.copyOf(countParameters);
    }

    public static Component of(String id, ComponentType type) {
        return new Component(id, id, type, 1, OptionalInt.empty(), Map.of(), Settings.DEFAULT, Map.of());
    }

    /** A new card that is named after its type. */
    public static Component of(ComponentType type) {
        Component card = of(type.about().id().replace('.', '-'), type);
        for (Property property : type.blankWhenNew()) {
            card = card.with(property, new Value.Text(""));
        }
        return card;
    }

    /** Why {@code id} cannot name a component, if it cannot. */
    public static Optional<String> faultInId(String id) {
        return ID.matcher(id).matches()
                ? Optional.empty()
                : Optional.of(
                        "A name starts with a letter or digit, has at most 64 visible characters and does not end in a space");
    }

    /** The property as the user wrote it, parameters and all, or its default. */
    public Value value(Property property) {
        return properties.getOrDefault(property.key(), property.fallback());
    }

    /** All its properties as the user wrote them. */
    public Values written() {
        return new Values(type.properties().stream().collect(Collectors.toMap(property -> property, this::value)));
    }

    /** The streams that it emits, in the order of its ports. */
    public List<String> streams() {
        return type.streams(written());
    }

    public Component with(Property property, Value value) {
        Map<String, Value> changed = new HashMap<>(properties);
        changed.put(property.key(), value);
        if (!type.inferable().contains(property)) {
            changed.remove(property.key(), property.fallback());
        }
        return new Component(id, lastingId, type, executors, tasks, changed, config, countParameters);
    }

    public Component without(Property property) {
        Map<String, Value> changed = new HashMap<>(properties);
        changed.remove(property.key());
        return new Component(id, lastingId, type, executors, tasks, changed, config, countParameters);
    }

    /** The properties that the user has given a value. */
    public Set<Property> setByUser() {
        return type.properties().stream()
                .filter(property -> properties.containsKey(property.key()))
                .collect(Collectors.toUnmodifiableSet());
    }

    /** The same card, of another declaration of its type. */
    public Component withType(ComponentType newType, Map<String, Value> newProperties) {
        return new Component(id, lastingId, newType, executors, tasks, newProperties, config, countParameters);
    }

    public Component withConfig(Settings newConfig) {
        return new Component(id, lastingId, type, executors, tasks, properties, newConfig, countParameters);
    }

    /** A copy under a new id, which does not share this card's state. */
    public Component withId(String newId) {
        return new Component(newId, newId, type, executors, tasks, properties, config, countParameters);
    }

    /** This card under a new name. */
    public Component renamed(String newId) {
        return mayHaveCheckpoints() ? withId(newId).withLastingId(lastingId) : withId(newId);
    }

    public Component withLastingId(String newLastingId) {
        return new Component(id, newLastingId, type, executors, tasks, properties, config, countParameters);
    }

    /** Whether a card like this can have checkpoints in any topology. Only then does its lasting id matter. */
    public boolean mayHaveCheckpoints() {
        Values values = written();
        return type.host().isStateful()
                || type.hasPositions(values)
                || type.isExact(values)
                || type.answersCanChange(values);
    }

    public Component withParallelism(int newExecutors, OptionalInt newTasks) {
        return new Component(id, lastingId, type, newExecutors, newTasks, properties, config, Map.of());
    }

    /** A number, a {@code ${parameter}}, or nothing for tasks that are left to Isobar. */
    public String count(ParallelismField count) {
        String number = count == ParallelismField.EXECUTORS
                ? String.valueOf(executors)
                : tasks.isPresent() ? String.valueOf(tasks.getAsInt()) : "";
        return countParameters.containsKey(count) ? "${" + countParameters.get(count) + "}" : number;
    }

    /** Sets executors or tasks from text as {@link #count} returns it. Any other text restores the default. */
    public Component withCount(ParallelismField count, String text) {
        Map<ParallelismField, String> names = new HashMap<>(countParameters);
        names.compute(
                count, (unused, before) -> ParallelismField.parameterIn(text).orElse(null));
        OptionalInt number = count.number(text);
        return count == ParallelismField.EXECUTORS
                ? new Component(id, lastingId, type, number.orElse(1), tasks, properties, config, names)
                : new Component(id, lastingId, type, executors, number, properties, config, names);
    }
}
