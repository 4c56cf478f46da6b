package dev.isobar.model.own;

import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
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

    /**
     * A hidden property of a card: a copy of the shared objects, in which the rows that the card does not need are
     * blank.
     */
    private static final Property NEEDED = Recipe.table("needed", "Needed objects", "");

    private SharedTables() {}

    /**
     * The shared objects that a card uses. They are added to the card's values, so that their secrets count as the
     * card's.
     */
    public static Values neededBy(Values card, Values shared) {
        try {
            List<Recipe.Named> own = Recipe.objects(card);
            Set<String> names = Stream.concat(own.stream().map(Recipe.Named::recipe), Stream.of(Recipe.of(card)))
                    .flatMap(Recipe::references)
                    .collect(Collectors.toSet());
            own.forEach(object -> names.remove(object.name()));
            return needed(names, shared);
        } catch (IllegalArgumentException reportedByTheChecks) {
            return new Values(Map.of());
        }
    }

    /** As {@link #neededBy}, for the named objects and the objects that those take as arguments. */
    public static Values needed(Collection<String> wanted, Values shared) {
        List<Recipe.Named> objects = Recipe.named(shared, OBJECTS);
        Set<String> names = new HashSet<>(wanted);
        Set<Integer> rows = new HashSet<>();
        for (int row = objects.size() - 1; row >= 0; row--) {
            if (names.contains(objects.get(row).name())) {
                objects.get(row).recipe().references().forEach(names::add);
                rows.add(row);
            }
        }
        return rows.isEmpty()
                ? new Values(Map.of())
                : only(rows, shared).resolvedFrom(only(rows, new Values(shared.written())), shared.parameters());
    }

    private static Values only(Set<Integer> kept, Values shared) {
        List<Map<String, String>> rows = ((Value.Rows) shared.get(OBJECTS)).rows();
        return new Values(Map.of(
                NEEDED,
                new Value.Rows(IntStream.range(0, rows.size())
                        .mapToObj(row -> kept.contains(row) ? rows.get(row) : Map.<String, String>of())
                        .toList())));
    }

    /** The shared objects that {@link #needed} added to these values, by row number. */
    public static SortedMap<Integer, Recipe.Named> in(Values values) {
        List<Recipe.Named> objects = Recipe.named(values, NEEDED);
        SortedMap<Integer, Recipe.Named> byRow = new TreeMap<>();
        IntStream.range(0, objects.size())
                .filter(row -> !objects.get(row).name().isEmpty())
                .forEach(row -> byRow.put(row, objects.get(row)));
        return byRow;
    }
}
