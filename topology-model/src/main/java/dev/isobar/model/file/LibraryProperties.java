package dev.isobar.model.file;

import dev.isobar.api.Type;
import dev.isobar.model.catalog.ValueRule;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Property.Kind;
import dev.isobar.model.file.YamlNode.Section;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** The properties that a library declares for one type, as they are read. */
final class LibraryProperties {
    private static final int MAX_PROPERTIES = 100;
    private static final int MAX_CHOICES = 100;

    /** The kinds whose value is one piece of text, which a table's column can have too. */
    private static final List<Kind> SCALARS = List.of(
            Kind.TEXT,
            Kind.ADDRESS,
            Kind.SECRET,
            Kind.WHOLE_NUMBER,
            Kind.POSITIVE_NUMBER,
            Kind.DURATION,
            Kind.FLAG,
            Kind.CHOICE,
            Kind.FIELD_NAME,
            Kind.INPUT_FIELD);

    private static final List<Kind> LISTS = List.of(Kind.INPUT_FIELDS, Kind.FIELDS, Kind.TABLE);

    private final Map<String, Property> byKey = new LinkedHashMap<>();
    private final List<ValueRule> rules = new ArrayList<>();
    private final List<Property> state = new ArrayList<>();
    private final List<Property> reserved;

    /** {@code reserved} are those that Isobar gives the card, whose keys the library cannot use. */
    LibraryProperties(List<Property> reserved) {
        this.reserved = reserved;
    }

    List<Property> all() {
        return List.copyOf(byKey.values());
    }

    List<ValueRule> rules() {
        return rules;
    }

    List<Property> state() {
        return state;
    }

    /** Adds one of Isobar's, whose value the class gets too. */
    void add(Property property) {
        byKey.put(property.key(), property);
    }

    /** The property whose key this node holds. */
    Property named(YamlNode key, Set<Kind> kinds) throws FormatException {
        Property property = key.oneOf("property", all(), Property::key);
        if (!kinds.contains(property.kind())) {
            throw key.fault("The property " + property.key() + " is of the type " + spelling(property.kind())
                    + ", and this needs "
                    + String.join(
                            " or ",
                            EnumSet.copyOf(kinds).stream()
                                    .map(LibraryProperties::spelling)
                                    .toList()));
        }
        return property;
    }

    /** Reads a mapping of properties, and returns them. */
    List<Property> read(YamlNode mapping) throws FormatException {
        List<Kind> kinds = new ArrayList<>(SCALARS);
        kinds.addAll(LISTS);
        List<Property> added = new ArrayList<>();
        for (Map.Entry<String, YamlNode> entry : mapping.namedEntries(MAX_PROPERTIES)) {
            String key = entry.getKey();
            if (byKey.containsKey(key)
                    || reserved.stream().anyMatch(own -> own.key().equals(key))) {
                throw entry.getValue().fault("The card has a property " + key + " already. Choose another key");
            }
            Kind kind = kindOf(entry.getValue(), kinds);
            List<String> keys = keysOf(kind);
            keys.addAll(ruleKeysOf(kind));
            keys.add("fold");
            Section declared = entry.getValue().section(keys);
            Property property = property(key, kind, declared)
                    .foldedUnder(declared.optional("fold", node -> node.text(LibraryReader.MAX_NAME), ""))
                    .accepting(acceptedKinds(declared).toArray(Type.Kind[]::new));
            readRules(property, declared);
            add(property);
            added.add(property);
        }
        return added;
    }

    private static Kind kindOf(YamlNode property, List<Kind> kinds) throws FormatException {
        return new Section(property, property.entries())
                .required("type")
                .oneOf("type", kinds, LibraryProperties::spelling);
    }

    static String spelling(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private static List<String> keysOf(Kind kind) {
        List<String> keys = new ArrayList<>(List.of("type", "label", "help", "required"));
        keys.addAll(
                switch (kind) {
                    case CHOICE -> List.of("choices", "default");
                    case TABLE -> List.of("columns");
                    case SECRET, INPUT_FIELDS, FIELDS -> List.<String>of();
                    default -> List.of("default");
                });
        return keys;
    }

    private static List<String> ruleKeysOf(Kind kind) {
        return switch (kind) {
            case TEXT, ADDRESS -> List.of("pattern", "expected", "state");
            case WHOLE_NUMBER, POSITIVE_NUMBER -> List.of("min", "max", "state");
            case INPUT_FIELD, INPUT_FIELDS -> List.of("accepts", "state");
            case SECRET, TABLE -> List.of();
            default -> List.of("state");
        };
    }

    private static Property property(String key, Kind kind, Section declared) throws FormatException {
        String label = declared.required("label").text(LibraryReader.MAX_NAME);
        String help = declared.optional("help", node -> node.text(LibraryReader.MAX_HELP), "");
        Property property;
        if (kind == Kind.CHOICE) {
            property = Property.choice(key, label, choices(declared.required("choices")), help);
        } else if (declared.optional("required", YamlNode::flag, false)) {
            property = Property.required(key, label, kind, help);
        } else {
            property = Property.optional(key, label, kind, help);
        }
        if (kind == Kind.TABLE) {
            return property.withColumns(columns(declared.required("columns")));
        }
        YamlNode fallback = declared.entries().get("default");
        if (fallback == null) {
            return property;
        }
        return property.orElse(
                switch (kind) {
                    case CHOICE -> fallback.oneOf("choice", property.choices(), choice -> choice);
                    case FLAG -> String.valueOf(fallback.flag());
                    default -> fallback.text(LibraryReader.MAX_HELP);
                });
    }

    private static List<String> choices(YamlNode list) throws FormatException {
        List<String> choices = new ArrayList<>();
        for (YamlNode item : list.items()) {
            choices.add(item.text(LibraryReader.MAX_NAME));
        }
        if (choices.isEmpty() || choices.size() > MAX_CHOICES) {
            throw list.fault("List from 1 to " + MAX_CHOICES + " choices");
        }
        return choices;
    }

    private static Property[] columns(YamlNode mapping) throws FormatException {
        List<Property> columns = new ArrayList<>();
        for (Map.Entry<String, YamlNode> entry : mapping.namedEntries(MAX_PROPERTIES)) {
            Kind kind = kindOf(entry.getValue(), SCALARS);
            columns.add(property(entry.getKey(), kind, entry.getValue().section(keysOf(kind))));
        }
        if (columns.isEmpty()) {
            throw mapping.fault("A table needs a column");
        }
        return columns.toArray(Property[]::new);
    }

    private void readRules(Property property, Section declared) throws FormatException {
        Map<String, YamlNode> given = declared.entries();
        if (given.containsKey("pattern")) {
            rules.add(new ValueRule.Matches(
                    property,
                    regex(declared.required("pattern")),
                    declared.required("expected").text(LibraryReader.MAX_HELP)));
        }
        if (given.containsKey("min") || given.containsKey("max")) {
            int most = 999_999_999;
            int min = declared.optional("min", node -> node.number(0, most), 0);
            rules.add(
                    new ValueRule.Range(property, min, declared.optional("max", node -> node.number(min, most), most)));
        }
        List<Type.Kind> kinds = acceptedKinds(declared);
        if (!kinds.isEmpty()) {
            rules.add(new ValueRule.Accepts(property, List.copyOf(kinds)));
        }
        if (declared.optional("state", YamlNode::flag, false)) {
            state.add(property);
        }
    }

    private static List<Type.Kind> acceptedKinds(Section declared) throws FormatException {
        List<Type.Kind> kinds = new ArrayList<>();
        for (YamlNode kind : declared.optional("accepts", YamlNode::items, List.<YamlNode>of())) {
            kinds.add(kind.oneOf("type", List.of(Type.Kind.values()), LibraryProperties::spelling));
        }
        return kinds;
    }

    private static String regex(YamlNode node) throws FormatException {
        try {
            return Pattern.compile(node.text(LibraryReader.MAX_HELP)).pattern();
        } catch (PatternSyntaxException e) {
            throw node.fault("This is not a regular expression: " + e.getDescription());
        }
    }
}
