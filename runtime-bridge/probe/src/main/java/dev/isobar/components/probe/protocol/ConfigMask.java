package dev.isobar.components.probe.protocol;

import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** From Storm 3.1, Nimbus serves each config with a mask in place of every value that it takes for a credential. */
public final class ConfigMask {
    public static final String TEXT = "*****";

    private ConfigMask() {}

    /** Whether a setting's value is the mask, or has it at any depth. */
    public static boolean isIn(@Nullable Object value) {
        if (value instanceof Map<?, ?> map) {
            return isIn(map.values());
        }
        return value instanceof Collection<?> items ? items.stream().anyMatch(ConfigMask::isIn) : TEXT.equals(value);
    }
}
