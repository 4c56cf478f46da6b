package dev.isobar.app.cli;

import static java.util.stream.Collectors.joining;

import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.compiler.capture.Capture;
import dev.isobar.compiler.capture.MainClass;
import dev.isobar.workflows.compiled.OpenedTopology;
import dev.isobar.workflows.compiled.TopologyOpener;
import dev.isobar.workflows.interaction.WorkflowException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that name a jar and the main class that builds its topology. */
final class JarOptions {
    @Option(
            names = "--jar",
            required = true,
            paramLabel = "FILE",
            description =
                    "A jar that was built elsewhere. Its main class is run on this computer, and its submit is caught.")
    Path jar = Path.of("");

    @Option(
            names = "--main",
            paramLabel = "CLASS",
            description = "The main class, if not the one in the jar's manifest. Its arguments follow --.")
    @Nullable
    String main;

    @Option(names = "--topology", paramLabel = "NAME", description = "Which one, where the main class submits several.")
    @Nullable
    String wanted;

    @Option(
            names = "--timeout",
            paramLabel = "TIME",
            description = "How long the main class may run. The default is 1m.")
    Duration timeout = Capture.USUAL_TIMEOUT;

    /** Warns the user, runs the main class, and returns the topology that it submits. */
    OpenedTopology open(List<String> arguments, Map<String, String> settings, Console console)
            throws IOException, ClusterException, InterruptedException, UsageException, WorkflowException {
        String className = main != null
                ? main
                : MainClass.namedBy(jar)
                        .orElseThrow(() -> new UsageException(jar + " names no main class. Give it with --main."));
        console.note(TopologyOpener.warning(className));
        MainClass mainClass = new MainClass(
                jar, className, arguments, Path.of(""), console.environment().variables(), settings);
        List<OpenedTopology> all = TopologyOpener.jar(mainClass, timeout);
        Optional<OpenedTopology> chosen = all.stream()
                .filter(opened ->
                        wanted == null ? all.size() == 1 : opened.name().equals(wanted))
                .findFirst();
        for (OpenedTopology other : all) {
            if (chosen.filter(other::equals).isEmpty()) {
                other.close();
            }
        }
        return chosen.orElseThrow(() -> new WorkflowException(
                className + " submits " + all.stream().map(OpenedTopology::name).collect(joining(", "))
                        + ". Choose one of them with --topology.",
                null));
    }
}
