package dev.isobar.app.shell.welcome;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.Topology;
import dev.isobar.model.file.Project;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;

/** A project that comes with Isobar, with the first paragraph of its README. */
record Sample(Path file, Topology topology, String summary) {
    /** Reads the disk. A project that cannot be read is left out, so that it hides no other. */
    static List<Sample> in(Path folder) throws IOException {
        try (Stream<Path> projects = Files.list(folder)) {
            return projects.filter(Files::isDirectory)
                    .sorted()
                    .flatMap(project -> read(project).stream())
                    .toList();
        }
    }

    private static String summary(Path readme) throws IOException {
        return Files.readAllLines(readme).stream()
                .dropWhile(line -> line.isBlank() || line.startsWith("#"))
                .takeWhile(line -> !line.isBlank())
                .collect(joining(" "))
                .replace("`", "");
    }

    private static Optional<Sample> read(Path folder) {
        try {
            Project project = Project.at(folder);
            Path file = project.main().orElse(project.topologies().get(0));
            return Optional.of(
                    new Sample(file, TopologyFile.read(file).topology(), summary(folder.resolve("README.md"))));
        } catch (IOException e) {
            LoggerFactory.getLogger(Sample.class).warn("Cannot read the sample {}", folder, e);
            return Optional.empty();
        }
    }
}
