package dev.isobar.model.flux;

import dev.isobar.api.Type;
import dev.isobar.model.Grouping;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Settings;
import dev.isobar.model.Wire;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptType;
import dev.isobar.model.own.SharedTables;
import dev.isobar.model.own.SystemInputs;
import dev.isobar.model.own.WindowSpan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A drawing of the user's own components as Flux that names their classes, and needs nothing of Isobar's. */
public final class PlainFlux {
    private final CheckedTopology checked;
    private final Map<Recipe, Optional<Recipe>> exact;
    private final FluxText text;
    private final boolean hasComponentConfig;
    private final List<FluxGap> gaps = new ArrayList<>();
    private final Set<String> ids = new HashSet<>();
    private final Map<String, Recipe> shared = new LinkedHashMap<>();

    /**
     * Every card must be a raw spout or bolt.
     *
     * @param exact for each recipe whose class was inspected, the recipe with the exact names and types that Flux
     *     needs; empty if Flux cannot make the object
     * @param hasComponentConfig whether the Flux that will read it takes a {@code config} on a spout or bolt
     */
    public PlainFlux(
            CheckedTopology checked, Map<Recipe, Optional<Recipe>> exact, FluxText text, boolean hasComponentConfig) {
        this.hasComponentConfig = hasComponentConfig;
        this.checked = checked;
        this.exact = exact;
        this.text = text;
    }

    /**
     * Adds the drawing to the text, and returns what Flux cannot express. Throws an {@link IllegalArgumentException}
     * for an argument that cannot be read.
     *
     * @param replaced what makes a card in place of its own class, by its id
     */
    public List<FluxGap> write(Map<String, Recipe> replaced) {
        Values tables = checked.shared();
        tables.rows(SharedTables.INCLUDES)
                .forEach(row -> text.include(
                        "/" + row.text(SharedTables.RESOURCE).strip().replaceFirst("^/", ""),
                        row.flag(SharedTables.OVERRIDE)));
        Recipe.named(tables, SharedTables.OBJECTS).forEach(object -> shared.put(object.name(), object.recipe()));
        List<Recipe.Named> hooks = Recipe.named(tables, SharedTables.HOOKS);
        List<CheckedComponent> cards = checked.inFileOrder();
        ids.addAll(shared.keySet());
        replaced.values().stream().flatMap(Recipe::references).forEach(ids::add);
        Set<String> onlyGroupings = checked.topology().wires().stream()
                .flatMap(wire -> wire.grouping().object().stream())
                .collect(Collectors.toSet());
        Stream.of(
                        shared.values().stream(),
                        hooks.stream().map(Recipe.Named::recipe),
                        cards.stream()
                                .flatMap(card -> SharedTables.in(card.values()).values().stream())
                                .map(Recipe.Named::recipe))
                .flatMap(recipes -> recipes)
                .flatMap(Recipe::references)
                .forEach(onlyGroupings::remove);
        cards.forEach(
                card -> SharedTables.in(card.values()).values().forEach(object -> onlyGroupings.remove(object.name())));
        shared.forEach((name, recipe) -> {
            if (!onlyGroupings.contains(name)) {
                text.component(name, forFlux(recipe, Optional.empty(), Map.of()));
            }
        });
        for (CheckedComponent card : cards) {
            vertex(card, Optional.ofNullable(replaced.get(card.id())));
            Stream.concat(card.inputs().stream(), SystemInputs.of(card.id(), card.values()).stream())
                    .forEach(wire -> text.stream(wire, custom(wire)));
        }
        hooks.forEach(hook -> text.hook(hook.name(), forFlux(hook.recipe(), Optional.empty(), Map.of())));
        return List.copyOf(gaps);
    }

    private void vertex(CheckedComponent card, Optional<Recipe> replacement) {
        Settings config = checked.config(card);
        Settings rest = config;
        for (FluxResources load : FluxResources.values()) {
            rest = load.in(config).isPresent() ? rest.without(load.inConfig) : rest;
        }
        if (card.type().usesStormCheckpoints()
                || card.component().streams().stream()
                        .flatMap(stream -> card.output(stream).stream())
                        .anyMatch(schema -> !schema.needingSerializers().isEmpty())) {
            gaps.add(new FluxGap(Optional.empty(), "the serializers that Isobar derives from " + card.id(), true));
        }
        // A class in the jar carries its card's config itself.
        boolean isInFile = hasComponentConfig && replacement.isEmpty();
        Settings others = isInFile ? Settings.DEFAULT : rest;
        Recipe recipe = replacement.orElseGet(
                () -> card.type().origin() == CodeOrigin.SCRIPT ? script(card, others) : java(card, others));
        Map<ParallelismField, String> counts = new HashMap<>();
        Stream.of(ParallelismField.values())
                .forEach(count -> counts.put(count, card.component().count(count)));
        counts.remove(ParallelismField.TASKS, "");
        text.vertex(card.isSource(), card.id(), recipe, counts, config, isInFile ? rest : Settings.DEFAULT);
    }

    private Recipe script(CheckedComponent card, Settings config) {
        ScriptType type = card.isSource() ? ScriptType.SPOUT : ScriptType.BOLT;
        if (type.outputs(card.values()).stream()
                .flatMap(stream -> stream.schema().fields().stream())
                .anyMatch(
                        field -> !Set.of(Type.STRING, Type.BOOLEAN, Type.OBJECT).contains(field.type()))) {
            gaps.add(new FluxGap(
                    Optional.of(card.id()), "the types that a script's numbers and timestamps are turned into", true));
        }
        return Shells.recipe(type, card.values(), config);
    }

    private Recipe java(CheckedComponent card, Settings config) {
        Optional<String> id = Optional.of(card.id());
        config.values()
                .keySet()
                .forEach(key -> gaps.add(new FluxGap(id, key + " on one component before Storm 3", true)));
        if (card.values().isSet(WindowSpan.LENGTH)) {
            gaps.add(new FluxGap(id, "a window that is set on the card", false));
        }
        Map<String, String> names = new HashMap<>();
        for (Recipe.Named object : Recipe.objects(card.values())) {
            Recipe recipe = forFlux(object.recipe(), id, names);
            String uniqueId = uniqueId(ids.contains(object.name()) ? card.id() + "-" + object.name() : object.name());
            names.put(object.name(), uniqueId);
            text.component(uniqueId, recipe);
        }
        return forFlux(Recipe.of(card.values()), id, names);
    }

    private Optional<Recipe> custom(Wire wire) {
        Grouping grouping = wire.grouping();
        if (grouping.kind() == Grouping.Kind.PARTIAL_KEY) {
            String fields = uniqueId(wire.to() + "-key");
            text.component(fields, Recipe.ofClass("org.apache.storm.tuple.Fields", FluxText.texts(grouping.fields())));
            return Optional.of(
                    Recipe.ofClass("org.apache.storm.grouping.PartialKeyGrouping", new Argument.Reference(fields)));
        }
        if (grouping.kind() != Grouping.Kind.CUSTOM) {
            return Optional.empty();
        }
        Recipe recipe = grouping.object().map(shared::get).orElse(Recipe.ofClass(grouping.className()));
        return Optional.of(forFlux(recipe, Optional.empty(), Map.of()));
    }

    /** Flux has one namespace for the objects of all cards, so a clashing id gets a number. */
    private String uniqueId(String wanted) {
        String id = wanted;
        for (int n = 2; !ids.add(id); n++) {
            id = wanted + "-" + n;
        }
        return id;
    }

    private Recipe forFlux(Recipe written, Optional<String> card, Map<String, String> names) {
        if (written.className().isEmpty() || written.className().startsWith("@")) {
            throw new IllegalArgumentException(card.map(id -> id + ": a").orElse("A") + " class is not named");
        }
        Optional<Recipe> recipe =
                exact.getOrDefault(written, Optional.of(written)).filter(FluxText::canSpell);
        if (recipe.isEmpty()) {
            gaps.add(new FluxGap(card, "the arguments of " + written.className(), false));
            return Recipe.ofClass(written.className());
        }
        return new Recipe(
                recipe.get().className(),
                recipe.get().factory(),
                renamed(recipe.get().arguments(), names),
                recipe.get().calls().stream()
                        .map(call -> new Recipe.Call(call.name(), renamed(call.arguments(), names), call.isProperty()))
                        .toList());
    }

    private static List<Argument> renamed(List<Argument> arguments, Map<String, String> names) {
        return arguments.stream()
                .map(argument -> {
                    if (argument instanceof Argument.Reference reference) {
                        return new Argument.Reference(names.getOrDefault(reference.name(), reference.name()));
                    }
                    return argument instanceof Argument.Items list
                            ? new Argument.Items(renamed(list.items(), names))
                            : argument;
                })
                .toList();
    }
}
