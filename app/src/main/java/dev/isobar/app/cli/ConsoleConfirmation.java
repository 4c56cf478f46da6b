package dev.isobar.app.cli;

import dev.isobar.workflows.interaction.Confirmation;
import java.io.IOException;
import picocli.CommandLine.Option;

/**
 * The {@code --yes} option, and the question that it skips: asked before a topology is stopped or a sandbox run writes
 * to another machine.
 */
final class ConsoleConfirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Does not ask first.")
    boolean yes;

    Confirmation on(Console console) {
        return question -> confirm(question, console);
    }

    boolean confirm(String question, Console console) throws IOException {
        boolean agreed = yes || console.confirm(question);
        if (!agreed) {
            console.note("Nothing was changed. In a script, pass --yes.");
        }
        return agreed;
    }
}
