package dev.isobar.model.file;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A folder with topology files in it.
 *
 * @param topologies sorted by name; a single file, if the user named a file
 */
public record Project(Path folder, List<Path> topologies) {
    public Project {
        topologies = List.copyOf(topologies);
    }

    /** The project in a folder, or the one around a topology file. */
    public static Project at(Path path) throws IOException {
        if (Files.isRegularFile(path)) {
            return new Project(requireNonNull(path.toAbsolutePath().getParent()), List.of(path));
        }
        if (!Files.isDirectory(path)) {
            throw new IOException(path + ": there is no such folder or file");
        }
        List<Path> topologies = topologiesIn(path);
        if (topologies.isEmpty()) {
            throw new IOException(path + ": this folder has no NAME" + TopologyFile.SUFFIX + " file");
        }
        return new Project(path.toAbsolutePath(), topologies);
    }

    public static List<Path> topologiesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(TopologyFile::isOne).sorted().toList();
        }
    }

    /** Its only topology, or the one that is named after the folder. */
    public Optional<Path> main() {
        String named = folder.normalize().getFileName() + TopologyFile.SUFFIX;
        return topologies.stream()
                .filter(file -> topologies.size() == 1 || file.endsWith(named))
                .findFirst();
    }
}
