package dev.isobar.compiler.generate;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.isobar.compiler.config.ConfigObjects;
import dev.isobar.model.ConfigValue;
import dev.isobar.model.Settings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.JavaText;
import dev.isobar.model.declaration.ResolvedText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the config of the topology or of one card as Java. */
record ConfigCode(CheckedTopology checked, SourceUnit unit) {
    /** The statements for the drawing's own config. */
    List<String> ofTopology() {
        Settings written = checked.topology().settings();
        Settings resolved = checked.config();
        // These decide which bolts there are, and how they are wired.
        (checked.hasAckers()
                        ? Stream.of(Settings.FUSION, Settings.BUNDLES)
                        : Stream.of(Settings.FUSION, Settings.BUNDLES, Settings.ACKERS))
                .flatMap(key -> written.get(key).stream())
                .flatMap(value -> value.texts().stream())
                .forEach(unit.uses()::fix);
        List<String> lines = new ArrayList<>();
        for (Settings.Setting setting : Settings.Setting.values()) {
            lines.add("config.put(Config.%s, %s);"
                    .formatted(
                            setting.key().toUpperCase(Locale.ROOT).replace('.', '_'),
                            unit.constant(source(written.values().get(setting.key())), resolved.get(setting))));
            resolved = resolved.without(setting.key());
        }
        entries(written, resolved).forEach(entry -> lines.add("config.put(" + entry + ");"));
        return lines;
    }

    /** The calls on a card's declarer. */
    List<String> of(CheckedComponent card) {
        return entries(card.component().config(), checked.config(card)).stream()
                .map(entry -> "addConfiguration(" + entry + ")")
                .toList();
    }

    private List<String> entries(Settings written, Settings resolved) {
        return resolved.values().entrySet().stream()
                .map(entry -> entry(written.values(), entry))
                .toList();
    }

    private String entry(Map<String, ConfigValue> written, Map.Entry<String, ConfigValue> resolved) {
        return JavaText.literal(resolved.getKey()) + ", "
                + java(requireNonNull(written.get(resolved.getKey())), resolved.getValue());
    }

    /** Both values have the same shape, since a parameter can only replace a piece of text. */
    private String java(ConfigValue written, ConfigValue resolved) {
        if (resolved instanceof ConfigValue.Items list && written instanceof ConfigValue.Items source) {
            return IntStream.range(0, list.items().size())
                    .mapToObj(i -> java(source.items().get(i), list.items().get(i)))
                    // A lone null would be taken for the array itself.
                    .map(item -> item.equals("null") ? "(Object) null" : item)
                    .collect(joining(", ", unit.type("java.util.Arrays") + ".asList(", ")"));
        }
        if (resolved instanceof ConfigValue.Entries map && written instanceof ConfigValue.Entries source) {
            String type = unit.type("java.util.Map");
            return map.entries().entrySet().stream()
                    .filter(entry -> !(entry.getValue() instanceof ConfigValue.Null))
                    .map(entry -> type + ".entry(" + entry(source.entries(), entry) + ")")
                    .collect(joining(", ", type + ".ofEntries(", ")"));
        }
        ResolvedText source = source(written);
        Object value = ConfigObjects.toObject(resolved);
        if (value == null) {
            return "null";
        }
        return value instanceof String ? unit.text(source) : unit.constant(source, value);
    }

    private ResolvedText source(@Nullable ConfigValue written) {
        return checked.resolve(written instanceof ConfigValue.Text text ? text.text() : "");
    }
}
