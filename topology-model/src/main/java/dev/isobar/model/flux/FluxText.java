package dev.isobar.model.flux;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Settings;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.Argument.Entries;
import dev.isobar.model.declaration.Argument.Entry;
import dev.isobar.model.declaration.Argument.Items;
import dev.isobar.model.declaration.Argument.Quoted;
import dev.isobar.model.declaration.Argument.Word;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.file.ConfigText;
import dev.isobar.model.own.Recipe;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.function.UnaryOperator;

/** A Flux file, put together section by section. */
public final class FluxText {
    private static final List<String> SECTIONS =
            List.of("includes", "components", "spouts", "bolts", "streams", "workerHooks");

    private final String name;
    private final Settings config;
    private final Optional<UnaryOperator<String>> variables;
    private final Map<String, List<Argument>> sections = new HashMap<>();

    /** With {@code variables}, which names the environment variable of a secret, secrets and parameters become placeholders. */
    public FluxText(String name, Settings config, Optional<UnaryOperator<String>> variables) {
        this.name = name;
        this.config = config;
        this.variables = variables;
    }

    static String keyOf(ParallelismField count) {
        return count == ParallelismField.EXECUTORS ? "parallelism" : "numTasks";
    }

    void include(String resource, boolean override) {
        add(
                "includes",
                List.of(
                        entry("resource", new Word("true")),
                        entry("file", resource),
                        entry("override", new Word(String.valueOf(override)))));
    }

    public void component(String id, Recipe recipe) {
        add("components", named(id, recipe));
    }

    public void hook(String id, Recipe recipe) {
        add("workerHooks", named(id, recipe));
    }

    /**
     * Each count is a number or a parameter.
     *
     * @param resources of these, only what Flux has a key for is written
     * @param ownConfig must be empty for the Flux of Storm 2, which refuses the key
     */
    public void vertex(
            boolean isSpout,
            String id,
            Recipe recipe,
            Map<ParallelismField, String> counts,
            Settings resources,
            Settings ownConfig) {
        List<Entry> entries = named(id, recipe);
        new TreeMap<>(counts).forEach((count, number) -> entries.add(entry(keyOf(count), new Word(number))));
        for (FluxResources resource : FluxResources.values()) {
            resource.in(resources).ifPresent(value -> entries.add(entry(resource.inFlux, argument(value))));
        }
        if (!ownConfig.values().isEmpty()) {
            entries.add(entry("config", argument(new ConfigValue.Entries(ownConfig.values()))));
        }
        add(isSpout ? "spouts" : "bolts", entries);
    }

    /** {@code custom} makes the grouping, where Flux has no type for it. */
    public void stream(Wire wire, Optional<Recipe> custom) {
        List<Entry> grouping = new ArrayList<>(
                List.of(entry("type", FluxStreams.typeOf(wire.grouping().kind()))));
        if (!wire.stream().equals(ComponentType.DEFAULT_STREAM)) {
            grouping.add(entry("streamId", wire.stream()));
        }
        if (wire.grouping().kind() == Grouping.Kind.FIELDS) {
            grouping.add(entry("args", texts(wire.grouping().fields())));
        }
        custom.ifPresent(recipe -> grouping.add(entry("customClass", new Entries(definition(recipe)))));
        add(
                "streams",
                List.of(entry("from", wire.from()), entry("to", wire.to()), entry("grouping", new Entries(grouping))));
    }

    /** The names of the placeholders in the text. */
    public SortedSet<String> placeholders() {
        YamlText yaml = new YamlText(variables);
        yaml.document(sections());
        return yaml.placeholders();
    }

    /** With these lines as a comment at its top. */
    public String text(List<String> heading) {
        return YamlText.comment(String.join("\n", heading)) + new YamlText(variables).document(sections());
    }

    private List<Entry> sections() {
        List<Entry> all = new ArrayList<>(List.of(entry("name", name)));
        if (!config.values().isEmpty()) {
            all.add(entry("config", argument(new ConfigValue.Entries(config.values()))));
        }
        SECTIONS.forEach(key -> addList(all, key, sections.getOrDefault(key, List.of())));
        return all;
    }

    private void add(String section, List<Entry> entries) {
        sections.computeIfAbsent(section, key -> new ArrayList<>()).add(new Entries(entries));
    }

    private static List<Entry> named(String id, Recipe recipe) {
        List<Entry> entries = definition(recipe);
        entries.add(0, entry("id", id));
        return entries;
    }

    private static List<Entry> definition(Recipe recipe) {
        List<Entry> entries = new ArrayList<>(List.of(entry("className", recipe.className())));
        if (!recipe.factory().isEmpty()) {
            entries.add(entry("factory", recipe.factory()));
        }
        addList(entries, recipe.factory().isEmpty() ? "constructorArgs" : "factoryArgs", arguments(recipe.arguments()));
        List<Argument> properties = new ArrayList<>();
        List<Argument> methods = new ArrayList<>();
        for (Recipe.Call call : recipe.calls()) {
            // Flux sets all properties before it calls any method, and a property takes no list of references.
            if (call.isProperty()
                    && methods.isEmpty()
                    && !Recipe.isReferenceList(call.arguments().get(0))) {
                Argument value = call.arguments().get(0);
                properties.add(new Entries(List.of(
                        entry("name", call.name()),
                        value instanceof Argument.Reference reference
                                ? entry("ref", reference.name())
                                : entry("value", value))));
            } else {
                List<Entry> method =
                        new ArrayList<>(List.of(entry("name", call.isProperty() ? call.setter() : call.name())));
                addList(method, "args", arguments(call.arguments()));
                methods.add(new Entries(method));
            }
        }
        addList(entries, "properties", properties);
        addList(entries, "configMethods", methods);
        return entries;
    }

    private static List<Argument> arguments(List<Argument> arguments) {
        return arguments.stream().map(FluxText::withRefs).toList();
    }

    /** A reference as Flux's {@code ref}, and a list of them as its {@code reflist}. */
    private static Argument withRefs(Argument argument) {
        if (argument instanceof Argument.Reference reference) {
            return new Entries(List.of(entry("ref", reference.name())));
        }
        if (argument instanceof Items list && Recipe.isReferenceList(list)) {
            List<String> names = list.items().stream()
                    .map(item -> ((Argument.Reference) item).name())
                    .toList();
            return new Entries(List.of(entry("reflist", texts(names))));
        }
        return argument;
    }

    /** Whether Flux can express every argument. It cannot express a reference inside a map or among other values. */
    static boolean canSpell(Recipe recipe) {
        return recipe.allArguments()
                .filter(argument -> !(argument instanceof Argument.Reference) && !Recipe.isReferenceList(argument))
                .flatMap(Argument::walk)
                .noneMatch(part -> part instanceof Argument.Reference
                        || part instanceof Argument.Several
                        || (part instanceof Entries map
                                && map.entries().stream()
                                        .anyMatch(entry -> entry.key().plain().isEmpty())));
    }

    private static void addList(List<Entry> entries, String key, List<Argument> items) {
        if (!items.isEmpty()) {
            entries.add(entry(key, new Items(items)));
        }
    }

    private static Entry entry(String key, String text) {
        return entry(key, new Quoted(text));
    }

    private static Entry entry(String key, Argument value) {
        return new Entry(new Quoted(key), value);
    }

    static Argument texts(List<String> texts) {
        return new Items(texts.stream().<Argument>map(Quoted::new).toList());
    }

    static Argument argument(ConfigValue value) {
        if (value instanceof ConfigValue.Items list) {
            return new Items(list.items().stream().map(FluxText::argument).toList());
        }
        if (value instanceof ConfigValue.Entries map) {
            return new Entries(map.entries().entrySet().stream()
                    .map(entry -> entry(entry.getKey(), argument(entry.getValue())))
                    .toList());
        }
        if (value instanceof ConfigValue.Text text) {
            return FluxFilter.PLACEHOLDER.matcher(text.text()).matches()
                    ? new Word(text.text())
                    : new Quoted(text.text());
        }
        return new Word(ConfigText.spell(value));
    }
}
