package dev.isobar.app.design.document;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.connection.NamedConnection;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.declaration.Value;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.Uses;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * Fits a drawing to a new file. It takes the file's name and still has the same inputs and connections. A relative output moves with
 * it, so that a copy does not write over what the original wrote.
 *
 * @param from the folder that its paths were relative to
 */
public record Relocation(Path from, Path file) implements UnaryOperator<Topology> {
    @Override
    public Topology apply(Topology before) {
        Path to = requireNonNull(file.toAbsolutePath().getParent());
        Topology after = before.withName(TopologyFile.nameOf(file));
        if (to.equals(from)) {
            return after;
        }
        after = ConnectionEdits.selfContained(after);
        return withSameInputs(after, from, to);
    }

    /** Rewrites the paths of input files, so that they name the same files from another folder. */
    public static Topology withSameInputs(Topology before, Path from, Path to) {
        if (to.equals(from)) {
            return before;
        }
        Topology after = before;
        for (Component component : before.components()) {
            for (Property property : component.type().properties()) {
                if (property.kind() == Property.Kind.INPUT_FILE) {
                    Optional<Path> input = FilePaths.written(before, component, property);
                    if (input.isPresent()) {
                        after = FilePaths.set(component, property, FilePaths.spell(from.resolve(input.get()), to))
                                .apply(after);
                    }
                }
            }
        }
        return Uses.mapSaved(withSameConnectionFiles(after, from, to), body -> withSameInputs(body, from, to));
    }

    /** The same for the certificates and keytabs of the drawing's own connections. */
    private static Topology withSameConnectionFiles(Topology drawing, Path from, Path to) {
        List<NamedConnection> moved = new ArrayList<>();
        for (NamedConnection own : drawing.connections().own()) {
            Map<String, Value> settings = new LinkedHashMap<>(own.settings());
            drawing.components().stream()
                    .flatMap(card -> card.type().connectionType().stream())
                    .filter(type -> type.id().equals(own.type()))
                    .flatMap(type -> type.properties().stream())
                    .filter(property -> property.kind() == Property.Kind.INPUT_FILE)
                    .forEach(file -> {
                        if (own.settings().get(file.key()) instanceof Value.Text written) {
                            FilePaths.plain(written.text())
                                    .ifPresent(path -> settings.put(
                                            file.key(), new Value.Text(FilePaths.spell(from.resolve(path), to))));
                        }
                    });
            moved.add(own.withSettings(settings));
        }
        return drawing.withConnections(drawing.connections().withOwn(moved));
    }
}
