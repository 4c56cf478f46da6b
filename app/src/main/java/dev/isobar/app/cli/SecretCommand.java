package dev.isobar.app.cli;

import dev.isobar.workflows.home.ProjectSecrets;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "secret", description = "Keeps the values of projects' secrets in the keychain, for each cluster.")
final class SecretCommand extends Subcommand {
    /** One secret on one cluster. */
    static final class Which {
        @Parameters(paramLabel = "NAME", description = "The name that projects use.")
        String name = "";

        @Option(names = "--cluster", paramLabel = "NAME", description = "By default, the sandbox.")
        String cluster = ProjectSecrets.SANDBOX;
    }

    @Override
    public Integer call() throws UsageException {
        throw new UsageException("Say what to do: isobar secret set NAME, or isobar secret remove NAME.");
    }

    @Command(description = "Reads the value from the terminal or standard input.")
    void set(@Mixin Which which) throws IOException, UsageException {
        String value = console.secret("The value of " + which.name + " on " + which.cluster + ":")
                .orElseThrow(() -> new UsageException("No value was given."));
        environment().secrets().put(which.cluster, which.name, value);
    }

    @Command(description = "Takes a value out of the keychain.")
    void remove(@Mixin Which which) {
        environment().secrets().remove(which.cluster, which.name);
    }
}
