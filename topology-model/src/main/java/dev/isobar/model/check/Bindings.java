package dev.isobar.model.check;

import java.nio.file.Path;
import java.util.Map;

/**
 * What a topology's parameters and relative paths mean in one run.
 *
 * @param project the folder that paths in the topology are relative to
 * @param caller the folder that paths among the overrides are relative to
 * @param overrides values that replace the parameters' defaults
 */
public record Bindings(Path project, Path caller, Map<String, String> overrides) {
    public Bindings {
        project = project.toAbsolutePath();
        caller = caller.toAbsolutePath();
        overrides = Map.copyOf(overrides);
    }

    public static Bindings defaults(Path project) {
        return new Bindings(project, project, Map.of());
    }
}
