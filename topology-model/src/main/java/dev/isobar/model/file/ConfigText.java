package dev.isobar.model.file;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;

/** A config value as YAML on one line, which is how both the file and the inspector spell it. */
public final class ConfigText {
    private ConfigText() {}

    /** Parses a list, a mapping or a quoted string as YAML. Anything else is a number, a flag or literal text. */
    public static ConfigValue parse(String text) throws FormatException {
        String line = text.strip();
        return line.matches("(?s)[\\[{\"'].*")
                ? read(YamlNode.parse(Path.of("value"), line))
                : ConfigValue.ofBare(line);
    }

    public static String spell(ConfigValue value) {
        if (value instanceof ConfigValue.Text text) {
            return ConfigValue.ofBare(text.text()).equals(text)
                    ? Scalars.spell(text.text())
                    : Scalars.quote(text.text());
        }
        if (value instanceof ConfigValue.Items list) {
            return list.items().stream().map(ConfigText::spell).collect(joining(", ", "[", "]"));
        }
        if (value instanceof ConfigValue.Entries map) {
            return map.entries().entrySet().stream()
                    .map(entry -> Scalars.spell(entry.getKey()) + ": " + spell(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        if (value instanceof ConfigValue.Whole whole) {
            return String.valueOf(whole.number());
        }
        if (value instanceof ConfigValue.Decimal decimal) {
            return String.valueOf(decimal.number());
        }
        return value instanceof ConfigValue.Flag flag ? String.valueOf(flag.on()) : "null";
    }

    static Settings settings(YamlNode yaml) throws FormatException {
        Map<String, ConfigValue> values = new LinkedHashMap<>();
        for (Map.Entry<String, YamlNode> entry : yaml.entries().entrySet()) {
            values.put(entry.getKey(), read(entry.getValue()));
        }
        return new Settings(values);
    }

    private static ConfigValue read(YamlNode yaml) throws FormatException {
        if (yaml.node() instanceof MappingNode) {
            return new ConfigValue.Entries(settings(yaml).values());
        }
        if (yaml.node() instanceof SequenceNode) {
            List<ConfigValue> items = new ArrayList<>();
            for (YamlNode item : yaml.items()) {
                items.add(read(item));
            }
            return new ConfigValue.Items(items);
        }
        return yaml.node() instanceof ScalarNode scalar && scalar.isPlain()
                ? ConfigValue.ofBare(yaml.text())
                : new ConfigValue.Text(yaml.text());
    }
}
