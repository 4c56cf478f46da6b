package dev.isobar.model.own;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The tables of a topology that belong to no one card. */
public final class SharedTables {
    public static final Property OBJECTS =
            Recipe.table("objects", "Shared objects", "Any Java card, hook or custom grouping can take one as @name.");
    public static final Property HOOKS =
            Recipe.table("hooks", "Worker hooks", "Each IWorkerHook is called when a worker starts and stops.");

    public static final Property RESOURCE = Property.required(
            "resource", "Resource", Kind.TEXT, "Such as /defaults.yaml, in a library or src/main/resources.");
    public static final Property OVERRIDE =
            Property.optional("override", "Overrides the drawing", Kind.FLAG, "Its keys replace the drawing's.");
    public static final Property INCLUDES = Property.optional(
                    "includes", "Included config", Kind.TABLE, "Flux files in the jar, whose config is added.")
            .withColumns(RESOURCE, OVERRIDE);

    public static final List<Property> TABLES = List.of(OBJECTS, HOOKS, INCLUDES);

    /** Among a card's values: the shared objects, in which each row that the card does not need is blank. */
    private static final Property NEEDED = Recipe.table("needed", "Needed objects", "");

    private SharedTables() {}

    /** To be added to a card's values, so that what it takes from the shared objects, secrets too, counts as its own. */
    public static Map<Property, Value> neededBy(Values card, Values shared) {
        try {
            List<Recipe.Named> own = Recipe.objects(card);
            Set<String> names = Stream.concat(own.stream().map(Recipe.Named::recipe), Stream.of(Recipe.of(card)))
                    .flatMap(Recipe::references)
                    .collect(Collectors.toSet());
            own.forEach(object -> names.remove(object.name()));
            return needed(names, shared);
        } catch (IllegalArgumentException reportedByTheChecks) {
            return Map.of();
        }
    }

    /** As {@link #neededBy}, for the objects of these names and those that they take. */
    public static Map<Property, Value> needed(Collection<String> wanted, Values shared) {
        List<Map<String, String>> rows = new ArrayList<>(((Value.Rows) shared.get(OBJECTS)).rows());
        List<Recipe.Named> objects = Recipe.named(shared, OBJECTS);
        Set<String> names = new HashSet<>(wanted);
        for (int row = rows.size() - 1; row >= 0; row--) {
            if (names.contains(objects.get(row).name())) {
                objects.get(row).recipe().references().forEach(names::add);
            } else {
                rows.set(row, Map.of());
            }
        }
        return rows.stream().allMatch(Map::isEmpty) ? Map.of() : Map.of(NEEDED, new Value.Rows(rows));
    }

    /** What {@link #needed} put among these values, by its row in the shared objects. */
    public static SortedMap<Integer, Recipe.Named> in(Values values) {
        List<Recipe.Named> objects = Recipe.named(values, NEEDED);
        SortedMap<Integer, Recipe.Named> byRow = new TreeMap<>();
        IntStream.range(0, objects.size())
                .filter(row -> !objects.get(row).name().isEmpty())
                .forEach(row -> byRow.put(row, objects.get(row)));
        return byRow;
    }
}
