package dev.isobar.app.launch;

import dev.isobar.app.run.Progress;
import dev.isobar.app.run.Run;
import dev.isobar.app.run.RunException;
import dev.isobar.app.run.Runner;
import dev.isobar.model.Topology;
import dev.isobar.model.check.Bindings;
import dev.isobar.model.check.Problem;
import java.util.List;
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
    Outcome run(Runner runner, Topology topology, Bindings bindings, Consumer<Progress> progress) throws RunException {
        try {
            return enter() ? new Started(runner.run(topology, bindings, progress)) : new Cancelled();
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
