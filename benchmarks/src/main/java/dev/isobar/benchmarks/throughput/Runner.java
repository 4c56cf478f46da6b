package dev.isobar.benchmarks.throughput;

import java.util.List;
import java.util.function.LongSupplier;

/**
 * One side of a comparison: a way to run one job, in new JVMs each time.
 *
 * @param bytesSent reads a counter of the bytes that its JVMs send over a network
 */
record Runner(String name, int workers, Launcher launcher, LongSupplier bytesSent) {
    /** The heap of every side. */
    static final int HEAP_MEGABYTES = 2_048;

    static final List<String> HEAP = heap(HEAP_MEGABYTES);

    static List<String> heap(int megabytes) {
        return List.of("-Xms" + megabytes + "m", "-Xmx" + megabytes + "m");
    }

    /** For a side with no network to count on. */
    Runner(String name, int workers, Launcher launcher) {
        this(name, workers, launcher, () -> 0);
    }

    /** Starts the job. Closing the result asks its JVMs to end. */
    interface Launcher {
        AutoCloseable launch() throws Exception;
    }
}
