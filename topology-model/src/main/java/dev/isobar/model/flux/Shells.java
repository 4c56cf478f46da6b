package dev.isobar.model.flux;

import dev.isobar.api.Secrets;
import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.declaration.Argument;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptLanguage;
import dev.isobar.model.own.ScriptType;
import dev.isobar.model.schema.Schema;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Flux's shell spouts and bolts as script cards, and back. */
final class Shells {
    static final String WRAPPERS = "org.apache.storm.flux.wrappers.";

    private static final String NAMED_STREAM = "setNamedStream";
    private static final String CONFIG = "addComponentConfig";
    private static final String ENVIRONMENT = "setEnv";

    private final Definitions definitions;
    private final Map<String, OutputStreamRow> streams = new LinkedHashMap<>();
    private List<Map<String, String>> environment = List.of();
    private Settings config = Settings.DEFAULT;

    private Shells(Definitions definitions) {
        this.definitions = definitions;
    }

    private static String className(ScriptType type) {
        return WRAPPERS + (type == ScriptType.SPOUT ? "spouts.FluxShellSpout" : "bolts.FluxShellBolt");
    }

    /** Empty for any other class, and for a shell component that does more than a script card can. */
    static Optional<Component> card(String id, ScriptType type, Recipe recipe, Definitions definitions) {
        if (!recipe.className().equals(className(type)) || !recipe.factory().isEmpty()) {
            return Optional.empty();
        }
        try {
            return Optional.of(new Shells(definitions).read(Component.of(id, type), type, recipe));
        } catch (IllegalArgumentException moreThanAScript) {
            return Optional.empty();
        }
    }

    private Component read(Component card, ScriptType type, Recipe recipe) {
        List<Argument> arguments = recipe.arguments();
        require(arguments.size() == 1 || arguments.size() == 2);
        List<String> command = texts(arguments.get(0));
        int at = 1
                + (int) command.stream()
                        .skip(1)
                        .takeWhile(word -> word.startsWith("-"))
                        .count();
        require(at < command.size()
                && Secrets.namesIn(String.join(" ", command)).isEmpty()
                && command.stream().noneMatch(String::isBlank));
        String script = command.get(at);
        Optional<ScriptLanguage> language = ScriptLanguage.of(script);
        require(ScriptType.isInside(script)
                && script.contains(".")
                && !command.get(at - 1).equals("-m")
                && !language.equals(Optional.of(ScriptLanguage.CSHARP)));
        if (arguments.size() == 2) {
            stream(ComponentType.DEFAULT_STREAM, arguments.get(1));
        }
        recipe.calls().forEach(call -> call(call.isProperty() ? call.setter() : call.name(), call.arguments()));
        List<Argument> program = ((Argument.Items) arguments.get(0)).items().subList(0, at);
        boolean usual = at == 1 && language.map(ScriptLanguage::interpreter).equals(Optional.of(command.get(0)));
        String interpreter = usual ? "" : (at == 1 ? program.get(0) : new Argument.Items(program)).spelling();
        List<Map<String, String>> rest = command.stream()
                .skip(at + 1L)
                .map(word -> Map.of("value", word))
                .toList();
        return card.with(ScriptType.SCRIPT, new Value.Text(script))
                .with(ScriptType.INTERPRETER, new Value.Text(interpreter))
                .with(ScriptType.ARGUMENTS, new Value.Rows(rest))
                .with(ScriptType.ENVIRONMENT, new Value.Rows(environment))
                .with(type.streamTable(), OutputStreamRow.table(List.copyOf(streams.values())))
                .withConfig(config);
    }

    private void call(String method, List<Argument> arguments) {
        require(arguments.size() == (method.equals(NAMED_STREAM) || method.equals(CONFIG) ? 2 : 1));
        Argument first = arguments.get(0);
        switch (method) {
            case "setDefaultStream" -> stream(ComponentType.DEFAULT_STREAM, first);
            case NAMED_STREAM -> stream(fixed(first), arguments.get(1));
            case CONFIG -> config = config.with(fixed(first), setting(arguments.get(1)));
            case ENVIRONMENT -> {
                require(first instanceof Argument.Entries);
                environment = ((Argument.Entries) first)
                        .entries().stream()
                                .map(entry -> Map.of("name", text(entry.key()), "value", text(entry.value())))
                                .toList();
            }
            default -> require(false);
        }
    }

    private void stream(String name, Argument fields) {
        List<String> names = texts(fields);
        Schema schema = OutputStreamRow.schema(String.join(",", names));
        require(schema.names().equals(names));
        streams.put(name, new OutputStreamRow(name, schema, false));
    }

    private ConfigValue setting(Argument value) {
        if (value instanceof Argument.Items list) {
            return new ConfigValue.Items(
                    list.items().stream().map(this::setting).toList());
        }
        if (value instanceof Argument.Entries map) {
            Map<String, ConfigValue> entries = new LinkedHashMap<>();
            map.entries().forEach(entry -> entries.put(fixed(entry.key()), setting(entry.value())));
            return new ConfigValue.Entries(entries);
        }
        return definitions.config(text(value), value instanceof Argument.Quoted);
    }

    private static List<String> texts(Argument list) {
        require(list instanceof Argument.Items);
        return ((Argument.Items) list).items().stream().map(Shells::text).toList();
    }

    private static String fixed(Argument argument) {
        require(!text(argument).contains("${"));
        return text(argument);
    }

    private static String text(Argument argument) {
        return argument.plain().orElseThrow(IllegalArgumentException::new);
    }

    private static void require(boolean holds) {
        if (!holds) {
            throw new IllegalArgumentException();
        }
    }

    /** {@code config} holds the component's settings that Flux has no dedicated key for. */
    static Recipe recipe(ScriptType type, Values values, Settings config) {
        List<Argument> arguments = new ArrayList<>(List.of(FluxText.texts(ScriptType.command(values))));
        List<Recipe.Call> calls = new ArrayList<>();
        for (OutputStreamRow stream : type.outputs(values)) {
            Argument fields = FluxText.texts(stream.schema().names());
            if (stream.schema().fields().isEmpty()) {
                continue;
            }
            if (stream.name().equals(ComponentType.DEFAULT_STREAM)) {
                arguments.add(fields);
            } else {
                calls.add(new Recipe.Call(NAMED_STREAM, List.of(new Argument.Quoted(stream.name()), fields), false));
            }
        }
        List<Argument.Entry> variables = ScriptType.environment(values).entrySet().stream()
                .map(variable -> new Argument.Entry(
                        new Argument.Quoted(variable.getKey()), new Argument.Quoted(variable.getValue())))
                .toList();
        if (!variables.isEmpty()) {
            calls.add(new Recipe.Call(ENVIRONMENT, List.of(new Argument.Entries(variables)), false));
        }
        config.values()
                .forEach((key, value) -> calls.add(
                        new Recipe.Call(CONFIG, List.of(new Argument.Quoted(key), FluxText.argument(value)), false)));
        return new Recipe(className(type), "", arguments, calls);
    }
}
