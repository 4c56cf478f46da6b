package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;

import dev.isobar.workflows.Workflows;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command below {@code isobar}. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    CommandEnvironment world() {
        return ((IsobarCommand) requireNonNull(spec).root().userObject()).world();
    }

    /** What a command does with the workflows. */
    interface Work<T> {
        T with(Workflows workflows) throws Exception;
    }

    /** They note in the history what they do. A failure to do so is told, and is no failure of the command. */
    <T> T with(Work<T> work) throws Exception {
        try (Workflows workflows = world().workflows()) {
            try {
                return work.with(workflows);
            } finally {
                workflows.history().flush();
                workflows.history().fault().ifPresent(console()::note);
            }
        }
    }

    Console console() {
        return new Console(world());
    }
}
