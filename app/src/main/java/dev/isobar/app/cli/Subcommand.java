package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;

import dev.isobar.app.run.Home;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParentCommand;

/** A command below {@code isobar}. */
abstract class Subcommand implements Callable<Integer> {
    @ParentCommand
    @Nullable
    IsobarCommand root;

    Console console() {
        return requireNonNull(root).console();
    }

    Home home() {
        return requireNonNull(root).home();
    }
}
