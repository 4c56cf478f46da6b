package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.model.Place;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Problem;
import dev.isobar.model.file.Project;
import dev.isobar.model.file.TopologyFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The project that a command works on, and the values for its parameters. */
final class ProjectOptions {
    static final String SET = "Sets a parameter. A path is relative to the current folder.";

    @Parameters(index = "0", paramLabel = "PROJECT", description = "A project folder or one topology file.")
    Path path = Path.of("");

    @Option(names = "--set", paramLabel = "NAME=VALUE", description = SET)
    Map<String, String> overrides = new LinkedHashMap<>();

    Project project() throws IOException {
        return Project.at(path);
    }

    TopologyFile mainFile() throws IOException, UsageException {
        Project project = project();
        Optional<Path> main = project.main();
        if (main.isEmpty()) {
            throw new UsageException(path + " has several topologies. Name one of them:\n"
                    + project.topologies().stream().map(Path::toString).collect(joining("\n")));
        }
        return TopologyFile.read(main.get());
    }

    Bindings bindings() throws IOException {
        return new Bindings(project().folder(), Path.of(""), overrides);
    }

    /** As {@code file:line: message}, in the order of the file. */
    static String describe(TopologyFile file, List<Problem> problems) {
        return problems.stream()
                .sorted(Comparator.comparingInt(problem -> file.line(problem.place())))
                .map(problem -> describe(file, problem))
                .collect(joining("\n"));
    }

    private static String describe(TopologyFile file, Problem problem) {
        String severity = problem.isError() ? ": " : ": warning: ";
        if (problem.place() instanceof Place.InFile at) {
            Path inProject =
                    file.path().toAbsolutePath().resolveSibling("").normalize().relativize(at.file());
            return file.path().resolveSibling(inProject) + ":" + at.line() + severity + problem.message();
        }
        return file.path() + ":" + file.line(problem.place()) + severity + problem.sentence();
    }
}
