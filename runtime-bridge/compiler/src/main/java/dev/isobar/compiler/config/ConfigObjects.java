package dev.isobar.compiler.config;

import dev.isobar.model.ConfigValue;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Config values as the plain objects that Storm holds. */
public final class ConfigObjects {
    private ConfigObjects() {}

    public static ConfigValue toValue(@Nullable Object object) {
        if (object instanceof List<?> list) {
            return new ConfigValue.Items(
                    list.stream().map(ConfigObjects::toValue).toList());
        }
        if (object instanceof Map<?, ?> map) {
            Map<String, ConfigValue> entries = new LinkedHashMap<>();
            map.forEach((key, value) -> entries.put(String.valueOf(key), toValue(value)));
            return new ConfigValue.Entries(entries);
        }
        return object instanceof String text ? new ConfigValue.Text(text) : ConfigValue.ofBare(String.valueOf(object));
    }

    public static @Nullable Object toObject(ConfigValue value) {
        if (value instanceof ConfigValue.Items list) {
            return list.items().stream().map(ConfigObjects::toObject).toList();
        }
        if (value instanceof ConfigValue.Entries map) {
            Map<String, @Nullable Object> entries = new LinkedHashMap<>();
            map.entries().forEach((key, item) -> entries.put(key, toObject(item)));
            return entries;
        }
        if (value instanceof ConfigValue.Whole whole) {
            long number = whole.number();
            return number == (int) number ? (Object) (int) number : (Object) number;
        }
        if (value instanceof ConfigValue.Decimal decimal) {
            return decimal.number();
        }
        if (value instanceof ConfigValue.Flag flag) {
            return flag.on();
        }
        return value instanceof ConfigValue.Text text ? text.text() : null;
    }
}
