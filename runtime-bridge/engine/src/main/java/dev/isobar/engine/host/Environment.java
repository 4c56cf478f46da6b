package dev.isobar.engine.host;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.storm.task.TopologyContext;

/** The time, threads, memory and disk that a host has. A simulation gives each task one of its own making. */
public interface Environment {
    /** The name of the task data that holds one. A task with none has its worker's. */
    String TASK_DATA = "isobar.environment";

    /** What a task does beside its executor's thread. */
    interface Work {
        /**
         * Does one piece of work, and waits for nothing but a service.
         *
         * @return false if there was nothing to do
         */
        boolean step() throws IOException;
    }

    /** Calls a {@link Work} again and again, one call at a time. */
    interface Loop {
        /** There may be something to do now. */
        void wake();

        void stop();
    }

    /** The wall clock. */
    long millis();

    /** For lengths of time. */
    long nanos();

    /** A number that no other call is likely to give, in any worker. */
    long random();

    /** How many bytes of state this task may hold for now, given that it holds so many. */
    long stateBudget(long held);

    /** The folder of the worker's log. */
    Path workerFolder();

    /**
     * Starts a loop. After a failure it pauses and goes on, and the second failure in a row is reported. An {@link Error}
     * ends the worker.
     *
     * @param rest how long it may sleep when there is nothing to do and nobody wakes it
     */
    Loop start(Work work, Duration rest, Consumer<Throwable> report);

    /** Lets more tuples arrive for a batch. */
    default void gather(long millis) {}

    static Environment of(TopologyContext context) {
        return Optional.ofNullable((Environment) context.getTaskData(TASK_DATA))
                .orElseGet(() -> new WorkerEnvironment(context));
    }
}
