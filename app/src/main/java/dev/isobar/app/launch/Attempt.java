package dev.isobar.app.launch;

import dev.isobar.app.run.Progress;
import dev.isobar.app.run.Run;
import dev.isobar.app.run.RunException;
import dev.isobar.app.run.Runner;
import dev.isobar.cluster.failure.ClusterException;
import dev.isobar.compiler.generate.Workers;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Problem;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One try at starting a run. Cancelling interrupts it, and its outcome still arrives: it may have got through. */
final class Attempt {
    private @Nullable Thread thread;
    private boolean cancelled;

    /** How it ended. */
    sealed interface Outcome {}

    record Started(Run run) implements Outcome {}

    record Refused(List<Problem> problems) implements Outcome {}

    record Cancelled() implements Outcome {}

    /** Blocks. */
    Outcome run(Runner runner, Topology topology, Bindings bindings, Optional<Run> earlier, Consumer<Progress> progress)
            throws RunException, ClusterException {
        try {
            if (!enter()) {
                return new Cancelled();
            }
            // The runner replaces a run by its name, which Save As has changed.
            Optional<Run> renamed =
                    earlier.filter(run -> !run.drawing().topology().name().equals(topology.name()));
            if (renamed.isPresent() && runner.sandbox().running().isPresent()) {
                runner.builder().approve(topology, bindings, Workers.HERE);
                progress.accept(new Progress("Stopping the earlier run", 0));
                runner.stop(renamed.get());
            }
            return new Started(runner.run(topology, bindings, progress));
        } catch (RunException.HasProblems refusal) {
            return new Refused(refusal.problems());
        } catch (InterruptedException e) {
            return new Cancelled();
        } finally {
            leave();
        }
    }

    synchronized void cancel() {
        cancelled = true;
        if (thread != null) {
            thread.interrupt();
        }
    }

    synchronized boolean isCancelled() {
        return cancelled;
    }

    private synchronized boolean enter() {
        thread = Thread.currentThread();
        return !cancelled;
    }

    private synchronized void leave() {
        thread = null;
    }
}
