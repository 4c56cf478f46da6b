package dev.isobar.app.cli;

import dev.isobar.cluster.profile.Keychain;
import dev.isobar.workflows.Workflows;
import dev.isobar.workflows.clusters.Clusters;
import dev.isobar.workflows.home.Home;
import dev.isobar.workflows.home.ProjectSecrets;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * What a command needs from its process and machine. Tests supply their own.
 *
 * @param window opens the window, and returns when it closes
 */
public record CommandEnvironment(
        Home home,
        Keychain keychain,
        Map<String, String> variables,
        ConsoleInput input,
        PrintWriter out,
        PrintWriter err,
        Consumer<Optional<Path>> window) {

    Clusters clusters() {
        return Clusters.of(home, keychain, variables);
    }

    Workflows workflows() {
        return new Workflows(home, secrets(), variables);
    }

    ProjectSecrets secrets() {
        return new ProjectSecrets(keychain, variables::get);
    }
}
