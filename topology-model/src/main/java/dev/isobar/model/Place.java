package dev.isobar.model;

import java.nio.file.Path;
import java.util.Optional;

/** The part of a topology that a problem, or a line of the topology file, refers to. */
public sealed interface Place {
    record Whole() implements Place {}

    record AtComponent(String component) implements Place {}

    /** {@code row} counts from 0 in a property that is a list, and is 0 in any other. */
    record AtProperty(String component, String key, int row) implements Place {}

    record AtWire(Wire.Id wire) implements Place {}

    /** A row of one of the tables that belong to no card. */
    record AtShared(String key, int row) implements Place {}

    /** A line, counted from 1, in one of the project's other files: a source, a script or its pom.xml. */
    record InFile(Path file, int line) implements Place {}

    /** A key of the topology's config, or of one component's. */
    record AtConfig(Optional<String> component, String key) implements Place {}

    /** The id of the component that holds this place; for a wire, its target. */
    default Optional<String> owner() {
        if (this instanceof AtComponent at) {
            return Optional.of(at.component());
        }
        if (this instanceof AtProperty at) {
            return Optional.of(at.component());
        }
        if (this instanceof AtConfig at) {
            return at.component();
        }
        return this instanceof AtWire at ? Optional.of(at.wire().to()) : Optional.empty();
    }
}
