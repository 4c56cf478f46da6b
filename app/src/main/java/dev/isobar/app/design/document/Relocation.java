package dev.isobar.app.design.document;

import static java.util.Objects.requireNonNull;

import dev.isobar.model.Component;
import dev.isobar.model.Topology;
import dev.isobar.model.declaration.Property;
import dev.isobar.model.edit.ConnectionEdits;
import dev.isobar.model.file.TopologyFile;
import dev.isobar.model.group.Uses;
import java.nio.file.Path;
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
        return Uses.mapSaved(after, body -> withSameInputs(body, from, to));
    }
}
