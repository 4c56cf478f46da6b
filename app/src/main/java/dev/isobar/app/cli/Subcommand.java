package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;

import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command below {@code isobar}. */
abstract class Subcommand implements Callable<Integer> {
    @Spec
    @Nullable
    CommandSpec spec;

    Surroundings world() {
        return ((IsobarCommand) requireNonNull(spec).root().userObject()).world();
    }

    Console console() {
        return new Console(world());
    }
}
