package dev.isobar.model.file;

import dev.isobar.api.Field;
import dev.isobar.api.PublicApi;
import dev.isobar.api.Source;
import dev.isobar.model.catalog.LibraryConnection;
import dev.isobar.model.catalog.LibraryTraits;
import dev.isobar.model.catalog.LibraryTraits.Flag;
import dev.isobar.model.catalog.LibraryType;
import dev.isobar.model.catalog.OutputRule;
import dev.isobar.model.declaration.Caveat;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.ComponentType.Role;
import dev.isobar.model.declaration.ConnectionType;
import dev.isobar.model.declaration.EngineHost;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.file.YamlNode.Section;
import dev.isobar.model.own.JavaKeyedStepType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import javax.lang.model.SourceVersion;
import org.snakeyaml.engine.v2.nodes.MappingNode;

/** Reads the file in which a library declares its component types. docs/extending.md describes it. */
public final class LibraryReader {
    static final int MAX_NAME = 60;
    static final int MAX_HELP = 2_000;
    private static final int MAX_SUMMARY = 120;
    private static final int MAX_TYPES = 100;
    private static final int MAX_STREAMS = 20;

    private static final List<EngineHost> HOSTS =
            List.of(EngineHost.SOURCE, EngineHost.STEP, EngineHost.KEYED_STEP, EngineHost.LOOKUP, EngineHost.SINK);

    private final Section declared;
    private final EngineHost host;
    private final Predicate<String> hasClass;
    private final Set<Flag> flags = EnumSet.noneOf(Flag.class);
    private final LibraryProperties properties;

    private LibraryReader(YamlNode yaml, Predicate<String> hasClass) throws FormatException {
        this.hasClass = hasClass;
        host = new Section(yaml, yaml.entries()).required("kind").oneOf("kind", HOSTS, LibraryProperties::spelling);
        declared = yaml.section(keysOf(host));
        for (Flag flag : Flag.values()) {
            if (declared.optional(LibraryProperties.spelling(flag), YamlNode::flag, false)) {
                flags.add(flag);
            }
        }
        properties =
                new LibraryProperties(flags.contains(Flag.FORMAT) ? LibraryType.formatProperties(role()) : List.of());
    }

    /**
     * The types in one file.
     *
     * @param file only names the file in messages
     * @param prefix of each type's id
     * @param hasClass whether the library has the class of this name
     */
    public static List<LibraryType> read(Path file, String prefix, String text, Predicate<String> hasClass)
            throws FormatException {
        YamlNode root = YamlNode.parse(file, text);
        // The version comes first: a newer file is likely to have keys that this release does not know.
        YamlNode api = new Section(root, root.entries()).required("api");
        if (api.number(1, 999_999) > PublicApi.VERSION) {
            throw api.fault("It needs version " + api.text() + " of Isobar's API, and this release has version "
                    + PublicApi.VERSION + ". Upgrade Isobar, or use an older version of the library");
        }
        Section library = root.section(List.of("api", "name", "components"));
        String name = library.required("name").text(MAX_NAME);
        List<LibraryType> types = new ArrayList<>();
        for (Map.Entry<String, YamlNode> entry : library.required("components").namedEntries(MAX_TYPES)) {
            types.add(new LibraryReader(entry.getValue(), hasClass).type(prefix + "." + entry.getKey(), name));
        }
        return types;
    }

    private static List<String> keysOf(EngineHost host) {
        List<String> keys = new ArrayList<>(List.of(
                "kind", "class", "name", "summary", "help", "icon", "connection", "properties", "caveat", "single"));
        keys.addAll(
                switch (host) {
                    case SOURCE -> List.of("output", "format", "positions", "finite", "confirms");
                    case SINK -> List.of("format", "upsert-key", "transactional", "ordered");
                    case KEYED_STEP -> List.of("output", "streams", "event-time");
                    default -> List.of("output", "streams");
                });
        return keys;
    }

    private Role role() {
        return host == EngineHost.SOURCE ? Role.SOURCE : host == EngineHost.SINK ? Role.SINK : Role.STEP;
    }

    private LibraryType type(String id, String library) throws FormatException {
        ComponentType.About about = new ComponentType.About(
                id,
                declared.required("name").text(MAX_NAME),
                role(),
                "fth-" + declared.optional("icon", node -> node.text(MAX_NAME), "box"),
                declared.required("summary").text(MAX_SUMMARY),
                declared.optional("help", node -> node.text(MAX_HELP), ""));
        Optional<LibraryConnection> connection = declared.optional(
                "connection",
                node -> Optional.of(connection(node, id.substring(0, id.indexOf('.')))),
                Optional.empty());
        if (host == EngineHost.KEYED_STEP) {
            addOfIsobar(JavaKeyedStepType.KEY);
        }
        if (flags.contains(Flag.EVENT_TIME)) {
            addOfIsobar(JavaKeyedStepType.TIME);
            addOfIsobar(JavaKeyedStepType.LATENESS);
        }
        declared.optional("properties", properties::read, List.of());
        return new LibraryType(
                about,
                library,
                host,
                className(declared.required("class")),
                properties.all(),
                properties.rules(),
                role() == Role.SINK ? Map.of() : outputs(),
                connection,
                traits());
    }

    private void addOfIsobar(Property property) throws FormatException {
        if (properties.all().stream().anyMatch(own -> own.key().equals(property.key()))) {
            throw declared.required("connection")
                    .fault("A keyed step has a property " + property.key() + " already. Choose another key");
        }
        properties.add(property);
    }

    private LibraryConnection connection(YamlNode yaml, String prefix) throws FormatException {
        Section connection = yaml.section(List.of("class", "type", "properties"));
        List<Property> own = properties.read(connection.required("properties"));
        if (own.isEmpty() || own.get(0).kind() != Kind.ADDRESS) {
            throw yaml.fault("The first property of a connection must be of the type address");
        }
        String key = ConnectionType.CHOICE.key();
        boolean keyIsTaken = own.stream().anyMatch(property -> property.key().equals(key))
                || declared.optional("properties", node -> node.entries().containsKey(key), false);
        Set<Kind> aboutFields = Set.of(Kind.FIELD_NAME, Kind.FIELDS, Kind.INPUT_FIELD, Kind.INPUT_FIELDS);
        ConnectionType type = new ConnectionType(
                connection.optional("type", node -> prefix + "." + node.text(MAX_NAME), prefix),
                own.stream()
                        .filter(property -> !aboutFields.contains(property.kind()))
                        .toList());
        return new LibraryConnection(
                className(connection.required("class")), own, Optional.of(type).filter(unused -> !keyIsTaken));
    }

    /** This is the only text of a library that becomes code. */
    private String className(YamlNode yaml) throws FormatException {
        String name = yaml.text(MAX_HELP);
        if (!name.matches("[\\w.]+\\.\\w+") || !SourceVersion.isName(name)) {
            throw yaml.fault("Expected the name of a top-level class with its package, such as com.acme.OrderSource");
        }
        if (!hasClass.test(name)) {
            throw yaml.fault("The jar has no class " + name);
        }
        return name;
    }

    private LibraryTraits traits() throws FormatException {
        return new LibraryTraits(
                flags,
                host == EngineHost.SOURCE
                        ? declared.required("positions")
                                .oneOf("positions", List.of(Source.Positions.values()), LibraryProperties::spelling)
                        : Source.Positions.NONE,
                declared.optional(
                        "upsert-key",
                        key -> Optional.of(properties.named(key, Set.of(Kind.INPUT_FIELDS))),
                        Optional.empty()),
                properties.state(),
                declared.optional("caveat", node -> Optional.of(caveat(node)), Optional.empty()));
    }

    private static Caveat caveat(YamlNode yaml) throws FormatException {
        Section caveat = yaml.section(List.of("label", "text"));
        return new Caveat(
                caveat.required("label").text(MAX_NAME), caveat.required("text").text(MAX_HELP));
    }

    private Map<String, List<OutputRule>> outputs() throws FormatException {
        Map<String, List<OutputRule>> outputs = new LinkedHashMap<>();
        outputs.put(ComponentType.DEFAULT_STREAM, rules(declared.required("output")));
        for (Map.Entry<String, YamlNode> stream : declared.optional(
                "streams", node -> node.namedEntries(MAX_STREAMS), Set.<Map.Entry<String, YamlNode>>of())) {
            if (stream.getKey().matches("default|errors|late|isobar-.*")) {
                throw stream.getValue().fault("The stream " + stream.getKey() + " is Isobar's. Choose another name");
            }
            outputs.put(stream.getKey(), rules(stream.getValue()));
        }
        return outputs;
    }

    private List<OutputRule> rules(YamlNode list) throws FormatException {
        List<OutputRule> rules = new ArrayList<>();
        for (YamlNode item : list.items()) {
            rules.add(item.node() instanceof MappingNode ? rule(item) : wordRule(item));
        }
        if (rules.isEmpty()) {
            throw list.fault("A stream needs a field");
        }
        return List.copyOf(rules);
    }

    private OutputRule wordRule(YamlNode word) throws FormatException {
        if (host != EngineHost.SOURCE && word.text().equals("input")) {
            return new OutputRule.Input();
        }
        if (flags.contains(Flag.FORMAT) && word.text().equals("format")) {
            return new OutputRule.Decoded();
        }
        throw word.fault(
                "Expected input (in a step), format (with \"format: true\") or a mapping, not \"" + word.text() + "\"");
    }

    private OutputRule rule(YamlNode yaml) throws FormatException {
        Set<String> keys = yaml.entries().keySet();
        if (keys.contains("fields-of")) {
            return new OutputRule.Listed(properties.named(
                    yaml.section(List.of("fields-of")).required("fields-of"),
                    Set.of(Kind.FIELDS, Kind.INPUT_FIELD, Kind.INPUT_FIELDS)));
        }
        if (keys.contains("named-by")) {
            Section rule = yaml.section(List.of("named-by", keys.contains("type-of") ? "type-of" : "type"));
            Property name = properties.named(rule.required("named-by"), Set.of(Kind.FIELD_NAME));
            return keys.contains("type-of")
                    ? new OutputRule.NamedLike(
                            name, properties.named(rule.required("type-of"), Set.of(Kind.INPUT_FIELD)))
                    : new OutputRule.Named(name, field(name.key(), rule.required("type")));
        }
        Section rule = yaml.section(List.of("name", "type", "named-by", "fields-of"));
        YamlNode name = rule.required("name");
        if (!Field.isName(name.text())) {
            throw name.fault("\"" + name.text() + "\" cannot name a field");
        }
        return new OutputRule.Fixed(field(name.text(), rule.required("type")));
    }

    private static Field field(String name, YamlNode type) throws FormatException {
        try {
            return Field.of(name, type.text());
        } catch (IllegalArgumentException e) {
            throw type.fault(String.valueOf(e.getMessage()));
        }
    }
}
