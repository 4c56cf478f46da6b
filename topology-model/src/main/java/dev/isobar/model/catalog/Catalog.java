package dev.isobar.model.catalog;

import dev.isobar.model.declaration.ComponentType;
import java.util.List;
import java.util.Optional;

/** Every component type, in the order of the palette. */
public final class Catalog {
    private static final List<ComponentType> TYPES = List.of(
            FileSourceType.TYPE,
            FilterType.TYPE,
            ComputeType.TYPE,
            CountType.TYPE,
            FileSinkType.TYPE,
            LogSinkType.TYPE);

    private Catalog() {}

    public static List<ComponentType> types() {
        return TYPES;
    }

    public static Optional<ComponentType> find(String id) {
        return TYPES.stream().filter(type -> type.about().id().equals(id)).findFirst();
    }
}
