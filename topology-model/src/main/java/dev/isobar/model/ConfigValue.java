package dev.isobar.model;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** A value in Storm's config: anything that JSON can hold. */
public sealed interface ConfigValue {
    record Text(String text) implements ConfigValue {}

    record Whole(long number) implements ConfigValue {}

    record Decimal(double number) implements ConfigValue {}

    record Flag(boolean on) implements ConfigValue {}

    record Items(List<ConfigValue> items) implements ConfigValue {
        public Items {
            items = List.copyOf(items);
        }
    }

    record Entries(Map<String, ConfigValue> entries) implements ConfigValue {
        public Entries {
            entries = Collections.unmodifiableMap(new LinkedHashMap<>(entries));
        }
    }

    record Null() implements ConfigValue {}

    /** What a word means when it stands with no quotes. Only JSON's spellings count: {@code no} and {@code 010} are text. */
    static ConfigValue ofBare(String word) {
        if (word.matches("0|-?[1-9]\\d{0,18}") && new BigInteger(word).bitLength() < Long.SIZE) {
            return new Whole(Long.parseLong(word));
        }
        if (word.matches("-?(0|[1-9]\\d{0,17})\\.\\d+([eE][-+]?\\d{1,3})?")
                && Double.isFinite(Double.parseDouble(word))) {
            return new Decimal(Double.parseDouble(word));
        }
        return switch (word) {
            case "true", "false" -> new Flag(Boolean.parseBoolean(word));
            case "null" -> new Null();
            default -> new Text(word);
        };
    }

    /** With every piece of text in it, at any depth, replaced. */
    default ConfigValue mapText(Function<String, ConfigValue> change) {
        if (this instanceof Items list) {
            return new Items(
                    list.items().stream().map(item -> item.mapText(change)).toList());
        }
        if (this instanceof Entries map) {
            Map<String, ConfigValue> changed = new LinkedHashMap<>(map.entries());
            changed.replaceAll((key, value) -> value.mapText(change));
            return new Entries(changed);
        }
        return this instanceof Text text ? change.apply(text.text()) : this;
    }

    /** Every piece of text in it, at any depth. */
    default List<String> texts() {
        List<String> texts = new ArrayList<>();
        mapText(text -> {
            texts.add(text);
            return this;
        });
        return texts;
    }
}
