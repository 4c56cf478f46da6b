package dev.isobar.compiler.simulation;

import dev.isobar.api.Task;
import dev.isobar.components.format.WantedFields;
import dev.isobar.components.lookup.Directory;
import java.util.List;
import java.util.Optional;

/** Stands in for the service of a lookup, and may give another answer each time that it is asked. */
@SuppressWarnings("serial") // It is put in as a task is deserialized, and never serialized.
record ChangingDirectory(World world, Calls calls) implements Directory {
    private static final int ZONES = 4;

    @Override
    public Connection open(Task task, WantedFields wanted) {
        return key -> calls.read(() -> world.rejectsByChance()
                ? Optional.empty()
                : Optional.of(List.of("zone-"
                        + (world.lookupsChange
                                ? world.random.nextInt(ZONES)
                                : Values.of(key).number("n") % ZONES))));
    }
}
