package dev.isobar.model.flux;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import java.util.zip.ZipException;

/** Finds the files that a Flux file includes. */
record Includes(FluxSource source) {
    /** Enough to reach a module's folder from a package under its src/main/resources. */
    private static final int FOLDERS_UP = 6;

    /** {@code name} is the file's name in messages. */
    record Found(Path name, String text) {}

    Found file(String path, FluxLine line) throws IOException {
        List<Path> folders = Stream.concat(Stream.of(source.folder()), around()).toList();
        Optional<Found> found = first(folders, path, line);
        return found.orElseThrow(() -> line.fault(
                "The included file " + path + " is neither in the current folder, nor in or above the Flux file's"));
    }

    /** Empty where it is in none of the usual folders, as when a library holds it. */
    Optional<Found> resource(String path, FluxLine line) throws IOException {
        // Flux loads resources through its parser's class, so a path with no leading slash is relative to that package.
        String entry = fromRoot(path).substring(1);
        for (Path root : source.resources()) {
            if (Files.isRegularFile(root)) {
                try (FileSystem jar = FileSystems.newFileSystem(root)) {
                    Path inside = jar.getPath(entry);
                    if (Files.isRegularFile(inside)) {
                        Path name = root.resolve(entry);
                        return Optional.of(new Found(name, FluxYaml.text(inside, name)));
                    }
                } catch (ProviderNotFoundException | ZipException | InvalidPathException e) {
                    throw new IOException(
                            "Cannot look for " + path + " in " + root + ", which must be a jar or a folder", e);
                }
            }
        }
        Stream<Path> near = around().flatMap(
                        folder -> Stream.of(folder, folder.resolve("src/main/resources"), folder.resolve("resources")));
        return first(Stream.concat(source.resources().stream(), near).toList(), entry, line);
    }

    static String fromRoot(String resource) {
        return resource.startsWith("/") ? resource : "/org/apache/storm/flux/parser/" + resource;
    }

    private Stream<Path> around() {
        return Stream.iterate(source.file().toAbsolutePath().normalize().getParent(), Objects::nonNull, Path::getParent)
                .limit(FOLDERS_UP);
    }

    private Optional<Found> first(List<Path> folders, String path, FluxLine line) throws IOException {
        try {
            for (Path folder : folders) {
                Path file = folder.resolve(path).normalize();
                if (Files.isRegularFile(file)) {
                    if (Files.isSameFile(file, source.file())) {
                        throw line.fault("The file includes itself");
                    }
                    return Optional.of(new Found(file, FluxYaml.text(file, file)));
                }
            }
            return Optional.empty();
        } catch (InvalidPathException e) {
            throw line.fault("This is not a valid path: " + e.getReason());
        }
    }
}
