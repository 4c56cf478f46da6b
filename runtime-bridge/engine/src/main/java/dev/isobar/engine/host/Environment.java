package dev.isobar.engine.host;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.storm.task.TopologyContext;

/** A host's access to time, threads, memory and disk. Simulation tests give each task their own implementation. */
public interface Environment {
    /** The key of the task data that overrides the worker's environment. */
    String TASK_DATA = "isobar.environment";

    /** Work that a task does off its executor's thread. */
    interface Work {
        /**
         * Does one piece of work. May block on a service, but not to wait for input.
         *
         * @return false if there was nothing to do
         */
        boolean step() throws IOException;
    }

    /** Calls a {@link Work} repeatedly, one call at a time. */
    interface Loop {
        /** Ends the loop's idle pause, because there may be work now. */
        void wake();

        void stop();
    }

    /** The wall clock. */
    long millis();

    /** A monotonic clock, for measuring durations. */
    long nanos();

    /** A number that no other call is likely to give, in any worker. */
    long random();

    /** How many bytes of state this task may hold at present, given that it now holds {@code held}. */
    long stateBudget(long held);

    /** The folder of the worker's log. */
    Path workerFolder();

    /**
     * Starts a loop. After an exception it backs off and retries, and reports the second consecutive failure. An
     * {@link Error} ends the worker.
     *
     * @param idlePause how long the loop sleeps when there is nothing to do, unless it is woken
     */
    Loop start(Work work, Duration idlePause, Consumer<Throwable> report);

    /** Waits so that more tuples can arrive for a batch. */
    default void gather(long millis) {}

    /** How many records to put in a bundle, given how many the load calls for. A simulation has bundles with no load. */
    default int bundleSize(int forTheLoad) {
        return forTheLoad;
    }

    static Environment of(TopologyContext context) {
        return Optional.ofNullable((Environment) context.getTaskData(TASK_DATA))
                .orElseGet(() -> new WorkerEnvironment(context));
    }
}
