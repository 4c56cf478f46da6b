package dev.isobar.app.cli;

import dev.isobar.workflows.interaction.Confirmation;
import java.io.IOException;
import picocli.CommandLine.Option;

/** The question that comes before anything that stops a topology, or lets a trial write to another machine. */
final class ConsoleConfirmation {
    @Option(
            names = {"-y", "--yes"},
            description = "Does not ask first.")
    boolean yes;

    Confirmation on(Console console) {
        return question -> to(question, console);
    }

    boolean to(String question, Console console) throws IOException {
        boolean agreed = yes || console.confirm(question);
        if (!agreed) {
            console.note("Nothing was changed. In a script, pass --yes.");
        }
        return agreed;
    }
}
