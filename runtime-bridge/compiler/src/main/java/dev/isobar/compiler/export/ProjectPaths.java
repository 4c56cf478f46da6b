package dev.isobar.compiler.export;

import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.CheckedComponent;
import dev.isobar.model.check.CheckedTopology;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Values;
import java.io.File;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The files that a topology's cards name. */
final class ProjectPaths {
    private ProjectPaths() {}

    /** Each is absolute. */
    static Set<String> of(CheckedTopology checked) {
        return checked.components().values().stream()
                .flatMap(card -> properties(card).map(card.values()::text))
                .collect(Collectors.toSet());
    }

    /**
     * The topology with its overrides as defaults. An overridden path is rewritten to be relative to the project's
     * folder.
     */
    static Topology withOverrides(CheckedTopology checked) {
        Bindings bindings = checked.bindings();
        List<String> written = checked.components().values().stream()
                .flatMap(card -> properties(card).map(new Values(card.values().written())::text))
                .toList();
        Map<String, String> parameters = new LinkedHashMap<>(checked.topology().parameters());
        bindings.overrides().forEach((name, value) -> {
            boolean leadsAPath = written.stream().anyMatch(path -> path.startsWith("${" + name + "}"));
            parameters.put(name, leadsAPath && !value.startsWith("/") ? fromProject(bindings, value) : value);
        });
        return checked.topology().withParameters(parameters);
    }

    private static String fromProject(Bindings bindings, String value) {
        Path path = bindings.caller().resolve(value).normalize();
        Path project = bindings.project().normalize();
        String text = path.startsWith(project) ? project.relativize(path).toString() : path.toString();
        return (text.isEmpty() ? "." : text.replace(File.separatorChar, '/')) + (value.endsWith("/") ? "/" : "");
    }

    private static Stream<Property> properties(CheckedComponent card) {
        return card.type().properties().stream().filter(card.values()::isPath);
    }
}
