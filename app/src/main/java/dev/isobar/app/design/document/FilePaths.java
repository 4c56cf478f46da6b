package dev.isobar.app.design.document;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.Edit;
import dev.isobar.model.edit.Edits;
import java.io.File;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads and sets the path in a file property. Where the property is a single parameter, the path is in that parameter.
 */
public final class FilePaths {
    private static final Pattern PARAMETER = Pattern.compile("\\$\\{([^}]+)}");

    private FilePaths() {}

    /** Relative, with forward slashes, where the file is inside the project. */
    public static String spell(Path file, Path project) {
        Path whole = file.toAbsolutePath().normalize();
        Path folder = project.toAbsolutePath().normalize();
        return whole.startsWith(folder)
                ? folder.relativize(whole).toString().replace(File.separatorChar, '/')
                : whole.toString();
    }

    public static Edit set(Component component, Property property, String path) {
        Edit direct = Edits.setProperty(component.id(), property, new Value.Text(path));
        return new Edit(direct.name(), topology -> {
            Optional<String> parameter = parameterOf(topology, component, property);
            if (parameter.isEmpty()) {
                return direct.apply(topology);
            }
            Map<String, String> parameters = new LinkedHashMap<>(topology.parameters());
            parameters.put(parameter.get(), path);
            return topology.withParameters(parameters);
        });
    }

    /** Empty where there is no path, or where it is put together from parameters and other text. */
    static Optional<Path> written(Topology topology, Component component, Property property) {
        return plain(parameterOf(topology, component, property)
                .map(topology.parameters()::get)
                .orElse(textOf(component, property)));
    }

    /** Empty for text that is no path, or that has a parameter. */
    static Optional<Path> plain(String text) {
        try {
            return text.isBlank() || text.contains("${") ? Optional.empty() : Optional.of(Path.of(text));
        } catch (InvalidPathException shownAsAProblem) {
            return Optional.empty();
        }
    }

    private static Optional<String> parameterOf(Topology topology, Component component, Property property) {
        Matcher use = PARAMETER.matcher(textOf(component, property));
        return use.matches() ? Optional.of(use.group(1)).filter(topology.parameters()::containsKey) : Optional.empty();
    }

    private static String textOf(Component component, Property property) {
        return ((Value.Text) component.value(property)).text();
    }
}
