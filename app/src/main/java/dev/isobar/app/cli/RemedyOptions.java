package dev.isobar.app.cli;

import dev.isobar.workflows.interaction.WorkflowException;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine.Option;

/** The options that agree to add what a run or a submit finds missing, and the questions that they skip. */
final class RemedyOptions {
    @Option(names = "--add-driver", description = "Adds a missing JDBC driver to the project's pom.xml without asking.")
    boolean addDriver;

    @Option(
            names = "--add-columns",
            description = "Adds the columns that a SQL sink's table lacks, by ALTER TABLE, without asking.")
    boolean addColumns;

    /** Tries again after each remedy. Empty if the user declines one. */
    <T> Optional<T> attempt(Callable<T> start, Console console) throws Exception {
        while (true) {
            try {
                return Optional.of(start.call());
            } catch (WorkflowException.LacksDriver lack) {
                console.note(String.valueOf(lack.getMessage()));
                if (!addDriver && !console.confirm("Add " + lack.library() + " to pom.xml?")) {
                    console.note(
                            "Nothing was started. Pass --add-driver, or add a driver to the project's libraries yourself.");
                    return Optional.empty();
                }
                lack.remedy().apply();
                console.note("Added " + lack.library() + " to pom.xml.");
            } catch (WorkflowException.LacksColumns lack) {
                console.note(String.valueOf(lack.getMessage()));
                lack.statements().forEach(statement -> console.note("  " + statement + ";"));
                if (!addColumns && !console.confirm("Change the table in this way?")) {
                    console.note(
                            "Nothing was started, and the table is as it was. Pass --add-columns, or run that SQL yourself.");
                    return Optional.empty();
                }
                lack.remedy().apply();
                console.note("Changed the table.");
            }
        }
    }
}
