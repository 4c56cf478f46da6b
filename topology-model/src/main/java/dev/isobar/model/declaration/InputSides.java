package dev.isobar.model.declaration;

import dev.isobar.api.Field;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.schema.Schema;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The distinct schemas of the inputs of a type that {@linkplain ComponentType#hasSides has sides}, in the order of its
 * wires. The checker stores them among the card's values, under hidden properties.
 */
public final class InputSides {
    /** Three, although a join takes two, so that its check can report a third. */
    private static final List<Property> SIDES = IntStream.range(0, 3)
            .mapToObj(side -> Property.optional("side " + side, "Side", Kind.FIELDS, "Worked out from the wires."))
            .toList();

    private InputSides() {}

    /** The entries to add to a component's values. */
    public static Map<Property, Value> of(List<Schema> inputs) {
        Map<Set<Field>, Schema> different = new LinkedHashMap<>();
        inputs.forEach(input -> different.putIfAbsent(Set.copyOf(input.fields()), input));
        Map<Property, Value> entries = new HashMap<>();
        different.values().stream()
                .limit(SIDES.size())
                .forEachOrdered(side -> entries.put(SIDES.get(entries.size()), new Value.Fields(side)));
        return entries;
    }

    public static List<Schema> in(Values values) {
        return SIDES.stream()
                .map(values::schema)
                .filter(side -> !side.fields().isEmpty())
                .toList();
    }
}
