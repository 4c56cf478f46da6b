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
 * All that a command takes from the world around it.
 *
 * @param window opens the window, and returns when it closes
 */
public record CommandEnvironment(
        Home home,
        Keychain keychain,
        Map<String, String> environment,
        ConsoleInput keyboard,
        PrintWriter out,
        PrintWriter err,
        Consumer<Optional<Path>> window) {

    Clusters clusters() {
        return Clusters.of(home, keychain, environment);
    }

    Workflows workflows() {
        return new Workflows(home, secrets(), environment);
    }

    ProjectSecrets secrets() {
        return new ProjectSecrets(keychain, environment::get);
    }
}
