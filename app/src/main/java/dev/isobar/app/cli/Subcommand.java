package dev.isobar.app.cli;

import static java.util.Objects.requireNonNull;

import dev.isobar.cluster.history.History;
import dev.isobar.cluster.history.Mark;
import dev.isobar.cluster.history.Subject;
import dev.isobar.cluster.reading.TopologySummary;
import java.time.Instant;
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

    /** Notes in the history what the command has done. A failure to do so is told, and is no failure of the command. */
    void mark(String cluster, TopologySummary topology, Mark.Kind kind) {
        try (History history = new History(world().home().history())) {
            history.mark(new Subject(cluster, topology.name()), Mark.own(kind, topology.id(), Instant.now()));
            history.flush();
            history.fault().ifPresent(console()::note);
        }
    }

    Console console() {
        return new Console(world());
    }
}
