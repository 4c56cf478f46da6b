package dev.isobar.model.file;

import dev.isobar.model.declaration.CodeOrigin;
import dev.isobar.model.declaration.ComponentType;
import dev.isobar.model.declaration.Values;
import dev.isobar.model.own.Recipe;
import dev.isobar.model.own.ScriptType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Where a project keeps the user's own code. */
public record ProjectLayout(Path folder) {
    private static final int MAX_FILES = 50_000;

    public ProjectLayout {
        folder = folder.toAbsolutePath().normalize();
    }

    /** The project of a source, a resource, a script or a pom.xml. */
    public static Optional<ProjectLayout> around(Path file) {
        return Stream.iterate(file.toAbsolutePath().getParent(), Objects::nonNull, Path::getParent)
                .map(ProjectLayout::new)
                .filter(project ->
                        file.equals(project.pom()) || project.parts().stream().anyMatch(file::startsWith))
                .findFirst();
    }

    /** Its folders of code. */
    public List<Path> parts() {
        return List.of(java(), resources(), scripts());
    }

    public Path pom() {
        return folder.resolve("pom.xml");
    }

    public Path java() {
        return folder.resolve("src/main/java");
    }

    public Path resources() {
        return folder.resolve("src/main/resources");
    }

    public Path scripts() {
        return folder.resolve("multilang/resources");
    }

    /** Where the source of a class is, or would be. */
    public Path sourceOf(String className) {
        return java().resolve(className.replaceFirst("\\$.*", "").replace('.', '/') + ".java");
    }

    /**
     * The file that has, or would have, a card's own code. Empty for a built-in card, or if the class or script name is
     * invalid.
     */
    public Optional<Path> codeOf(ComponentType type, Values values) {
        if (type.origin() == CodeOrigin.JAVA_CLASS) {
            return Optional.of(values.text(Recipe.CLASS).strip())
                    .filter(Recipe::isClassName)
                    .map(this::sourceOf);
        }
        return Optional.of(values.text(ScriptType.SCRIPT))
                .filter(script -> type.origin() == CodeOrigin.SCRIPT && ScriptType.isInside(script))
                .map(scripts()::resolve);
    }

    /**
     * The files under one of its folders. A link that leads out of the project is refused, so that a jar never packs
     * outside files.
     */
    public List<Path> filesIn(Path part) throws IOException {
        if (!Files.isDirectory(part)) {
            return List.of();
        }
        List<Path> found;
        try (Stream<Path> files = Files.walk(part, java.nio.file.FileVisitOption.FOLLOW_LINKS)) {
            found = files.filter(Files::isRegularFile)
                    .limit(MAX_FILES + 1L)
                    .sorted()
                    .toList();
        } catch (UncheckedIOException e) {
            throw new IOException("Cannot list " + part + ": " + e.getCause(), e);
        }
        if (found.size() > MAX_FILES) {
            throw new IOException(part + " has more than " + MAX_FILES + " files");
        }
        Path real = folder.toRealPath();
        for (Path file : found) {
            if (!file.toRealPath().startsWith(real)) {
                throw new IOException(file + " is a link that leads out of the project. Copy it in");
            }
        }
        return found;
    }
}
