package dev.isobar.model.flux;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Component;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Grouping;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Place;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.FormatException;
import dev.isobar.model.flux.FluxNode.Section;
import dev.isobar.model.flux.Placeholders.Variables;
import dev.isobar.model.own.JavaType;
import dev.isobar.model.own.OutputStreamRow;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptType;
import dev.isobar.model.own.SharedTables;
import dev.isobar.model.own.SystemInputs;
import dev.isobar.model.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a drawing of one Flux file. */
final class FluxReader {
    private static final int MAX_NAME = 100;
    private static final String TASKS = "topology.tasks";

    private final FluxSource source;
    private final Remarks remarks = new Remarks();
    private final Placeholders placeholders;
    private final Definitions definitions;
    private final MergedFlux file;
    private final FluxStreams streams;
    private final Map<Place, Definition> made = new HashMap<>();

    FluxReader(FluxSource source, Map<String, List<List<String>>> constructors) {
        this.source = source;
        placeholders = new Placeholders(source.filter(), remarks);
        definitions = new Definitions(placeholders, remarks, constructors);
        file = new MergedFlux(source, placeholders, remarks);
        streams = new FluxStreams(file, placeholders, definitions, remarks);
    }

    FluxImport read() throws IOException {
        file.read();
        String name = name();
        placeholders.nameSecretsAfter(name);
        Settings config = config();
        Map<String, Definition> objects = new LinkedHashMap<>();
        for (Map.Entry<String, Definition> object : defined(file.components).entrySet()) {
            objects.put(Definitions.objectName(object.getKey()), object.getValue());
        }
        Map<String, Section> vertices = new LinkedHashMap<>(file.spouts);
        for (Map.Entry<String, Section> bolt : file.bolts.entrySet()) {
            if (vertices.put(bolt.getKey(), bolt.getValue()) != null) {
                throw bolt.getValue().fault("A spout is named " + bolt.getKey() + " too");
            }
        }
        Map<String, Definition> cards = defined(vertices);
        for (Section stream : file.streams) {
            streams.read(stream);
        }
        Map<String, Definition> hooks = defined(file.hooks);
        Map<String, String> owners = ComponentOwners.of(
                objects, cards, Stream.concat(hooks.values().stream(), streams.groupings.values().stream()));
        List<Component> components = new ArrayList<>();
        for (Map.Entry<String, Definition> card : cards.entrySet()) {
            String id = card.getKey();
            Map<String, Definition> own = new LinkedHashMap<>(objects);
            own.keySet().removeIf(object -> !id.equals(owners.get(object)));
            components.add(sized(card(id, card.getValue(), own), withTasksOfConfig(requireNonNull(vertices.get(id)))));
        }
        objects.keySet().removeAll(owners.keySet());
        remarkOnUnused(objects);
        objects.putAll(streams.groupings);
        Topology topology = Topology.empty(name)
                .withSettings(config)
                .withComponents(components)
                .withWires(streams.wires.values().stream()
                        .filter(wire -> !isSystemInput(wire))
                        .toList())
                .withShared(
                        SharedTables.OBJECTS, rows(objects, row -> new Place.AtShared(SharedTables.OBJECTS.key(), row)))
                .withShared(SharedTables.HOOKS, rows(hooks, row -> new Place.AtShared(SharedTables.HOOKS.key(), row)))
                .withShared(SharedTables.INCLUDES, new Value.Rows(file.absentResources))
                .withParameters(placeholders.parameters());
        return new FluxImport(
                topology,
                placeholders.unset(),
                placeholders.secrets(),
                remarks.all(),
                definitions.all(),
                streams.lines,
                made);
    }

    /** The topology's name, which must also be a valid file name. */
    private String name() throws FormatException {
        String stem = String.valueOf(source.file().getFileName()).replaceFirst("\\.[^.]*$", "");
        FluxNode.Scalar written = file.name
                .orElse(FluxNode.Scalar.plain(new FluxLine(source.file(), 1), ""))
                .scalar();
        String wanted = placeholders.known(written).orElse("");
        String name = Stream.of(wanted, stem, "imported")
                .map(text -> text.replaceAll("[^\\p{L}\\p{N}_ -]+", "-").replaceAll("^[- ]+|[- ]+$", ""))
                .filter(text -> !text.isEmpty() && text.length() <= MAX_NAME)
                .findFirst()
                .orElseThrow();
        if (!name.equals(written.text())) {
            remarks.add(
                    written.line(),
                    "The topology is named " + name
                            + (written.text().isEmpty()
                                    ? ", since the file gives no name"
                                    : " in place of " + written.text())
                            + ". Its file's name is its name");
        }
        return name;
    }

    private Settings config() throws FormatException {
        Map<String, ConfigValue> values = new LinkedHashMap<>();
        for (Map.Entry<String, FluxNode.Entry> entry : file.config.entrySet()) {
            String key = entry.getKey();
            values.put(key, definitions.config(entry.getValue().value(), key));
            streams.lines.put(
                    new Place.AtConfig(Optional.empty(), key),
                    entry.getValue().key().line());
        }
        return new Settings(values);
    }

    private Map<String, Definition> defined(Map<String, Section> sections) throws FormatException {
        Map<String, Definition> all = new LinkedHashMap<>();
        for (Map.Entry<String, Section> section : sections.entrySet()) {
            all.put(section.getKey(), definitions.read(section.getValue(), section.getKey()));
        }
        return all;
    }

    private Component card(String id, Definition definition, Map<String, Definition> objects) {
        made.put(new Place.AtComponent(id), definition);
        for (int row = 0; row < definition.ofCalls().size(); row++) {
            streams.lines.put(
                    new Place.AtProperty(id, Recipe.SETTERS.key(), row),
                    definition.ofCalls().get(row));
        }
        boolean isSpout = file.spouts.containsKey(id);
        List<Wire> inputs = streams.wires.values().stream()
                .filter(wire -> wire.to().equals(id))
                .toList();
        if (!isSpout && inputs.isEmpty()) {
            remarks.add(
                    definition.line(),
                    "Flux drops the bolt " + id + ", which has no input. It is drawn: wire it, or delete it");
        }
        Map<String, OutputStreamRow> outputs = new LinkedHashMap<>();
        streams.wires.values().stream()
                .filter(wire -> wire.from().equals(id))
                .forEach(wire -> outputs.putIfAbsent(
                        wire.stream(),
                        new OutputStreamRow(
                                wire.stream(), Schema.EMPTY, wire.grouping().kind() == Grouping.Kind.DIRECT)));
        List<Map<String, String>> system = inputs.stream()
                .filter(FluxReader::isSystemInput)
                .map(wire -> Map.of(
                        SystemInputs.STREAM.key(),
                        wire.stream(),
                        SystemInputs.GROUPING.key(),
                        wire.grouping().kind().word()))
                .toList();
        Optional<Component> script = Shells.card(
                        id, isSpout ? ScriptType.SPOUT : ScriptType.BOLT, definition.recipe(), definitions)
                .filter(unused -> system.isEmpty());
        if (script.isPresent()) {
            return script.get();
        }
        JavaType type = isSpout ? JavaType.SPOUT : JavaType.BOLT;
        Component card = definition
                .recipe()
                .on(Component.of(id, type))
                .with(Recipe.OBJECTS, rows(objects, row -> new Place.AtProperty(id, Recipe.OBJECTS.key(), row)))
                .with(SystemInputs.TABLE, new Value.Rows(system));
        List<OutputStreamRow> defaultFirst = outputs.values().stream()
                .sorted(Comparator.comparing(stream -> !stream.name().equals(ComponentType.DEFAULT_STREAM)))
                .toList();
        return outputs.isEmpty() ? card : card.with(type.streamTable(), OutputStreamRow.table(defaultFirst));
    }

    private static boolean isSystemInput(Wire wire) {
        return wire.from().equals(SystemInputs.COMPONENT);
    }

    private Value rows(Map<String, Definition> objects, IntFunction<Place> places) {
        List<Map<String, String>> rows = new ArrayList<>();
        objects.forEach((name, object) -> {
            made.put(places.apply(rows.size()), object);
            rows.add(new Recipe.Named(name, object.recipe()).row());
        });
        return new Value.Rows(rows);
    }

    private void remarkOnUnused(Map<String, Definition> shared) {
        Set<String> used = definitions.all().stream()
                .flatMap(definition -> definition.recipe().references())
                .collect(Collectors.toSet());
        shared.forEach((name, object) -> {
            if (!used.contains(name)) {
                remarks.add(
                        object.line(),
                        "Nothing refers to the component " + name
                                + ". It is kept among the shared objects, and a run does not make it");
            }
        });
    }

    private Component sized(Component card, Section vertex) throws FormatException {
        Component sized = card;
        for (ParallelismField count : ParallelismField.values()) {
            Optional<String> number = number(vertex, FluxText.keyOf(count));
            if (number.isPresent()
                    && count.number(number.get()).isEmpty()
                    && ParallelismField.parameterIn(number.get()).isEmpty()) {
                throw vertex.required(FluxText.keyOf(count))
                        .fault("Expected a whole number from 1 to " + count.max() + ", not " + number.get());
            }
            sized = sized.withCount(count, number.orElse(""));
        }
        Settings config = sized.config();
        for (FluxResources resource : FluxResources.values()) {
            Optional<String> number = number(vertex, resource.inFlux);
            if (number.isPresent()
                    && resource == FluxResources.OFF_HEAP
                    && config.get(FluxResources.ON_HEAP.inConfig).isEmpty()) {
                remarks.add(
                        vertex.required(resource.inFlux).line(),
                        "Flux ignores the " + resource.inFlux + " of " + card.id() + ", which has no "
                                + FluxResources.ON_HEAP.inFlux + ". It is left out");
            } else if (number.isPresent()) {
                config = config.with(resource.inConfig, ConfigValue.ofBare(number.get()));
            }
        }
        // As in Flux, the config comes last, and so wins over the loads.
        for (FluxNode.Entry entry : ownConfig(vertex)) {
            String key = placeholders.fixed(entry.key());
            if (!key.equals(TASKS)) {
                config = config.with(key, definitions.config(entry.value(), key));
                streams.lines.put(
                        new Place.AtConfig(Optional.of(card.id()), key),
                        entry.key().line());
            }
        }
        return sized.withConfig(config);
    }

    private static List<FluxNode.Entry> ownConfig(Section vertex) throws FormatException {
        return vertex.get("config").isPresent() ? vertex.required("config").mapping() : List.of();
    }

    /** A card has its tasks as a count, and Flux lets the config override {@code numTasks}. */
    private static Section withTasksOfConfig(Section vertex) throws FormatException {
        Map<String, FluxNode> nodes = new HashMap<>(vertex.nodes());
        ownConfig(vertex).stream()
                .filter(entry ->
                        entry.key().text().equals(TASKS) && !entry.value().isNull())
                .forEach(entry -> nodes.put(FluxText.keyOf(ParallelismField.TASKS), entry.value()));
        return new Section(vertex.line(), nodes);
    }

    /** Digits, or a parameter. Empty for -1, by which Flux means that it is not set. */
    private Optional<String> number(Section vertex, String key) throws FormatException {
        if (vertex.get(key).isEmpty()) {
            return Optional.empty();
        }
        FluxNode.Scalar written = vertex.required(key).scalar();
        String text = placeholders
                .spell(FluxNode.Scalar.plain(written.line(), written.text()), "", Variables.AS_PARAMETERS)
                .text();
        if (!text.matches("-1|\\d{1,9}") && ParallelismField.parameterIn(text).isEmpty()) {
            throw written.fault("Expected a whole number for " + key + ", not \"" + written.text() + "\"");
        }
        return Optional.of(text)
                .filter(number -> !number.equals("-1") || key.equals(FluxText.keyOf(ParallelismField.EXECUTORS)));
    }
}
