package dev.isobar.compiler.config;

import dev.isobar.model.ConfigValue;
import java.util.Optional;

/**
 * One of Storm's keys that a topology can set.
 *
 * @param type in words, such as {@code whole number}
 * @param fallback Storm's default, which a cluster may change
 * @param perComponent whether Storm honours the key on a single component
 */
public record ConfigKey(String name, String type, Optional<ConfigValue> fallback, boolean perComponent) {}
