package dev.isobar.model.check;

import dev.isobar.model.Place;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.RecipeChecks;
import dev.isobar.model.own.SharedTables;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.ObjIntConsumer;

/** Checks the shared objects, the worker hooks and the groupings that are objects. */
record SharedChecks(CheckedTopology checked, List<Problem> problems) {
    void check(Parameters parameters) {
        int before = problems.size();
        for (Property table : SharedTables.TABLES) {
            List<Map<String, String>> rows =
                    ((Value.Rows) checked.topology().shared().get(table)).rows();
            for (int row = 0; row < rows.size(); row++) {
                parameters.resolve(table, new Value.Rows(List.of(rows.get(row))), at(table, row));
            }
        }
        Values shared = checked.shared();
        for (Property table : SharedTables.TABLES) {
            ObjIntConsumer<String> inRow = (fault, row) -> at(table, row).accept(fault);
            new PropertyChecks(table, shared, Optional.empty(), inRow).check();
        }
        if (problems.size() == before) {
            try {
                checkRecipes(shared);
            } catch (IllegalArgumentException e) {
                at(SharedTables.OBJECTS, 0).accept(String.valueOf(e.getMessage()));
            }
        }
    }

    private void checkRecipes(Values shared) {
        Set<String> made = new HashSet<>();
        List<Recipe.Named> objects = Recipe.named(shared, SharedTables.OBJECTS);
        for (int row = 0; row < objects.size(); row++) {
            RecipeChecks.checkObject(objects.get(row).recipe(), made, at(SharedTables.OBJECTS, row));
            if (!made.add(objects.get(row).name())) {
                at(SharedTables.OBJECTS, row)
                        .accept("Two objects are named " + objects.get(row).name());
            }
        }
        List<Recipe.Named> hooks = Recipe.named(shared, SharedTables.HOOKS);
        for (int row = 0; row < hooks.size(); row++) {
            Recipe hook = hooks.get(row).recipe();
            RecipeChecks.checkObject(hook, made, at(SharedTables.HOOKS, row));
            if (shared.rows(SharedTables.HOOKS).get(row).secrets().findAny().isPresent()
                    || takeSecrets(hook.references().toList(), shared)) {
                at(SharedTables.HOOKS, row).accept("A worker hook cannot take a secret: Storm gives it no credentials");
            }
        }
        for (Wire wire : checked.topology().wires()) {
            Place place = new Place.AtWire(wire.id());
            wire.grouping().object().ifPresent(name -> {
                if (!made.contains(name)) {
                    problems.add(Problem.error(place, "There is no shared object named " + name));
                } else if (takeSecrets(List.of(name), shared)) {
                    problems.add(
                            Problem.error(place, "A grouping cannot take a secret: Storm gives it no credentials"));
                }
            });
        }
    }

    private static boolean takeSecrets(List<String> objects, Values shared) {
        return SharedTables.needed(objects, shared).secrets().findAny().isPresent();
    }

    private Consumer<String> at(Property table, int row) {
        return fault -> problems.add(Problem.error(new Place.AtShared(table.key(), row), fault));
    }
}
