package dev.isobar.model.file;

import static java.util.stream.Collectors.toSet;

import dev.isobar.api.Field;
import dev.isobar.api.Type;
import dev.isobar.model.Component;
import dev.isobar.model.Grouping;
import dev.isobar.model.Note;
import dev.isobar.model.ParallelismField;
import dev.isobar.model.Place;
import dev.isobar.model.Position;
import dev.isobar.model.Settings;
import dev.isobar.model.Topology;
import dev.isobar.model.Wire;
import dev.isobar.model.catalog.Catalog;
import dev.isobar.model.catalog.LibraryType;
import dev.isobar.model.connection.KnownConnections;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.file.YamlNode.Section;
import dev.isobar.model.group.GroupEdge;
import dev.isobar.model.own.SharedTables;
import dev.isobar.model.schema.Schema;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/**
 * Builds a topology from the nodes of one file. It refuses only what a drawing cannot hold; the checker reports the
 * rest.
 */
final class TopologyReader {
    private static final int MAX_COORDINATE = 999_999_999;
    private static final List<String> KEYS = List.of(
            "isobar",
            "parameters",
            ConnectionsFile.SECTION,
            "config",
            "includes",
            "objects",
            "hooks",
            "components",
            GroupSyntax.GROUPS,
            "layout",
            "notes",
            GroupSyntax.CARRIED);

    private final Path path;
    private final Map<Place, Integer> lines = new HashMap<>();
    private final List<Wire> wires = new ArrayList<>();

    private final Map<String, Topology> carried = new HashMap<>();

    TopologyReader(Path path) {
        this.path = path;
    }

    /** The drawings of the saved groups that the file carries, once it is read. */
    Map<String, Topology> carried() {
        return carried;
    }

    /** The topology as it is drawn: each use of a saved group is one card, and has not found its group yet. */
    TopologyFile read(YamlNode root) throws FormatException {
        // The version comes first: a newer file is likely to have keys that this release does not know.
        YamlNode version = root.entries().get("isobar");
        if (version == null) {
            throw root.fault(
                    "This is not an Isobar topology: the line \"isobar: " + TopologyFile.VERSION + "\" is missing");
        }
        if (version.number(1, 999_999) > TopologyFile.VERSION) {
            throw version.fault("This file has format " + version.text() + ", and this release reads up to "
                    + TopologyFile.VERSION + ". Upgrade Isobar");
        }
        Section file = root.section(KEYS);
        for (Map.Entry<String, YamlNode> entry : entries(file, GroupSyntax.CARRIED)) {
            String name = GroupSyntax.checkedName(entry.getKey(), entry.getValue());
            carried.put(
                    name,
                    new TopologyReader(Path.of(name + SavedGroups.SUFFIX))
                            .read(entry.getValue())
                            .topology());
        }

        Map<String, String> parameters = texts(entries(file, "parameters"));
        List<Component> components = new ArrayList<>();
        for (Map.Entry<String, YamlNode> entry : entries(file, "components")) {
            components.add(component(entry.getKey(), entry.getValue()));
        }
        components.replaceAll(card -> LibraryCards.wired(card, wires));
        Map<String, Position> positions = new HashMap<>();
        for (Map.Entry<String, YamlNode> entry : entries(file, "layout")) {
            Section at = entry.getValue().section(List.of("x", "y"));
            if (lines.containsKey(new Place.AtComponent(entry.getKey()))) {
                positions.put(entry.getKey(), position(at));
            }
        }
        List<Note> notes = new ArrayList<>();
        for (YamlNode item : file.optional("notes", YamlNode::items, List.<YamlNode>of())) {
            Section note = item.section(List.of("x", "y", "text"));
            notes.add(new Note(note.required("text").text(), position(note)));
        }
        Settings settings = config(Optional.empty(), file);
        Topology topology = Topology.empty(TopologyFile.nameOf(path))
                .withParameters(parameters)
                .withSettings(settings)
                .withConnections(KnownConnections.NONE.withOwn(ConnectionsFile.section(file)))
                .withComponents(components)
                .withWires(wires)
                .withPositions(positions)
                .withNotes(notes)
                .withGroups(GroupSyntax.readGroups(
                        file, components.stream().map(Component::id).collect(toSet())));
        for (Property table : SharedTables.TABLES) {
            IntFunction<Place> places = row -> new Place.AtShared(table.key(), row);
            Value rows = file.optional(table.key(), yaml -> value(places, table, yaml), table.fallback());
            topology = topology.withShared(table, rows);
        }
        return new TopologyFile(path, topology, lines);
    }

    private static Position position(Section at) throws FormatException {
        return new Position(
                at.required("x").number(-MAX_COORDINATE, MAX_COORDINATE),
                at.required("y").number(-MAX_COORDINATE, MAX_COORDINATE));
    }

    static Set<Map.Entry<String, YamlNode>> entries(Section section, String key) throws FormatException {
        return section.optional(key, YamlNode::entries, Map.<String, YamlNode>of())
                .entrySet();
    }

    private static Map<String, String> texts(Set<Map.Entry<String, YamlNode>> entries) throws FormatException {
        Map<String, String> texts = new LinkedHashMap<>();
        for (Map.Entry<String, YamlNode> entry : entries) {
            texts.put(entry.getKey(), entry.getValue().text());
        }
        return texts;
    }

    private Settings config(Optional<String> component, Section section) throws FormatException {
        entries(section, "config")
                .forEach(entry -> lines.put(
                        new Place.AtConfig(component, entry.getKey()),
                        entry.getValue().line()));
        return section.optional("config", ConfigText::settings, Settings.DEFAULT);
    }

    private Component component(String id, YamlNode yaml) throws FormatException {
        lines.put(new Place.AtComponent(id), yaml.line());
        if (yaml.entries().containsKey(GroupSyntax.SAVED_GROUP)) {
            Section use = yaml.section(GroupSyntax.USE_KEYS);
            readInputs(id, use);
            return Component.of(id, GroupSyntax.readUse(use))
                    .withLastingId(use.optional("lasting-id", YamlNode::text, id));
        }
        Section card =
                yaml.section(List.of("type", "lasting-id", "executors", "tasks", "inputs", "properties", "config"));
        YamlNode typeId = card.required("type");
        ComponentType type = LibraryType.isId(typeId.text())
                ? LibraryCards.unread(typeId.text(), card.optional("properties", YamlNode::entries, Map.of()))
                : typeId.oneOf("type", types(), known -> known.about().id());
        Component component = Component.of(id, type).withLastingId(card.optional("lasting-id", YamlNode::text, id));
        for (ParallelismField count : ParallelismField.values()) {
            component = component.withCount(count, card.optional(count.key(), value -> count(value, count.max()), ""));
        }
        readInputs(id, card);
        YamlNode properties = card.entries().get("properties");
        return (properties == null ? component : properties(component, properties))
                .withConfig(config(Optional.of(id), card));
    }

    private List<ComponentType> types() {
        return TopologyFile.isOne(path)
                ? Catalog.BUILT_IN.types()
                : Stream.concat(Catalog.BUILT_IN.types().stream(), GroupEdge.TYPES.stream())
                        .toList();
    }

    private void readInputs(String id, Section card) throws FormatException {
        for (YamlNode input : card.optional("inputs", YamlNode::items, List.<YamlNode>of())) {
            wires.add(wire(id, input));
        }
    }

    /** The card with the properties in this mapping. */
    static Component withProperties(Component card, YamlNode properties) throws FormatException {
        return new TopologyReader(properties.file()).properties(card, properties);
    }

    private Component properties(Component card, YamlNode yaml) throws FormatException {
        List<Property> known = card.type().properties();
        Map<String, YamlNode> given =
                yaml.section(known.stream().map(Property::key).toList()).entries();
        Component component = card;
        Map<String, Value> all = new HashMap<>();
        for (Property property : known) {
            YamlNode node = given.get(property.key());
            if (node != null) {
                lines.put(new Place.AtProperty(card.id(), property.key(), 0), node.line());
                Value value = value(row -> new Place.AtProperty(card.id(), property.key(), row), property, node);
                component = component.with(property, value);
                all.put(property.key(), value);
            }
        }
        // The defaults of a missing type are not known, so even an empty value must be kept.
        return card.type().whyUnavailable().isPresent() ? card.withType(card.type(), all) : component;
    }

    static String count(YamlNode value, int max) throws FormatException {
        return ParallelismField.parameterIn(value.text()).isPresent()
                ? value.text()
                : String.valueOf(value.number(1, max));
    }

    private Wire wire(String to, YamlNode yaml) throws FormatException {
        Section input = yaml.section(List.of("from", "stream", "grouping", "fields", "class", "fuse"));
        Grouping.Kind kind = input.optional(
                "grouping",
                value -> value.oneOf("grouping", List.of(Grouping.Kind.values()), Grouping.Kind::word),
                Grouping.Kind.SHUFFLE);
        List<String> fields = input.optional("fields", YamlNode::texts, List.of());
        if (!fields.isEmpty() && !kind.takesFields()) {
            throw yaml.fault(
                    "A " + kind.word() + " grouping takes no fields. Write \"grouping: fields\" to group by them");
        }
        String className = input.optional("class", YamlNode::text, "");
        if (!className.isEmpty() && kind != Grouping.Kind.CUSTOM) {
            throw yaml.fault("A " + kind.word() + " grouping takes no class. Write \"grouping: custom\" to use it");
        }
        Wire wire = new Wire(
                input.required("from").text(),
                input.optional("stream", YamlNode::text, ComponentType.DEFAULT_STREAM),
                to,
                new Grouping(kind, fields, className),
                input.optional("fuse", YamlNode::flag, true));
        Integer earlier = lines.put(new Place.AtWire(wire.id()), yaml.line());
        if (earlier != null) {
            throw yaml.fault("This input is already on line " + earlier);
        }
        return wire;
    }

    private Value value(IntFunction<Place> places, Property property, YamlNode yaml) throws FormatException {
        return switch (property.kind()) {
            case INPUT_FIELDS -> new Value.Names(yaml.texts());
            case FIELDS ->
                new Value.Fields(new Schema(
                        rows(places, yaml, row -> field(row.section(List.of("name", "type", "optional"))))));
            case FORMULAS ->
                new Value.Formulas(rows(places, yaml, row -> {
                    Section formula = row.section(List.of("name", "type", "optional", "expression"));
                    return new Value.Formula(
                            field(formula), formula.required("expression").text());
                }));
            case TABLE -> {
                List<String> columns =
                        property.columns().stream().map(Property::key).toList();
                yield new Value.Rows(rows(
                        places,
                        yaml,
                        row -> texts(row.section(columns).entries().entrySet())));
            }
            default -> new Value.Text(yaml.text());
        };
    }

    private <T> List<T> rows(IntFunction<Place> places, YamlNode yaml, YamlNode.Reading<T> reading)
            throws FormatException {
        List<T> rows = new ArrayList<>();
        for (YamlNode row : yaml.items()) {
            lines.put(places.apply(rows.size()), row.line());
            rows.add(reading.from(row));
        }
        return rows;
    }

    private static Field field(Section row) throws FormatException {
        return new Field(
                row.required("name").text(),
                type(row.required("type")),
                row.optional("optional", YamlNode::flag, false));
    }

    private static Type type(YamlNode spelling) throws FormatException {
        try {
            return Type.of(spelling.text());
        } catch (IllegalArgumentException e) {
            throw spelling.fault(String.valueOf(e.getMessage()));
        }
    }
}
