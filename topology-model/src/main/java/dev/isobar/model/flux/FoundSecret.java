package dev.isobar.model.flux;

import java.util.Optional;

/**
 * A value that an import kept out of the project.
 *
 * @param line its first use
 * @param source where the value comes from, such as {@code the variable DB_PASSWORD}
 * @param value absent where neither the file nor the filter spells it out
 */
public record FoundSecret(String name, FluxLine line, String source, Optional<String> value) {
    @Override
    public String toString() {
        return name;
    }
}
