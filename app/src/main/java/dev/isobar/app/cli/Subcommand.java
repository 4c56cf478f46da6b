package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;

import dev.isobar.workflows.Workflows;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ExitCode;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command below {@code isobar}. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    final Console console = new Console(this::environment);

    CommandEnvironment environment() {
        return ((IsobarCommand) requireNonNull(spec).root().userObject()).environment();
    }

    /** What a command does with the workflows. */
    interface Work<T> {
        T with(Workflows workflows) throws Exception;
    }

    /**
     * Runs {@code work} and closes the workflows. A failure to write the history is printed, but does not fail the
     * command.
     */
    <T> T withWorkflows(Work<T> work) throws Exception {
        try (Workflows workflows = environment().workflows()) {
            try {
                return work.with(workflows);
            } finally {
                workflows.history().flush();
                workflows.history().fault().ifPresent(console::note);
            }
        }
    }

    static int exitStatus(boolean succeeded) {
        return succeeded ? ExitCode.OK : ExitCode.SOFTWARE;
    }
}
