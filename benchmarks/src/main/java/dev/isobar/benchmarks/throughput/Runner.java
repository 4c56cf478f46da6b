package dev.isobar.benchmarks.throughput;

import java.util.List;

/** One side of a comparison: a way to run one job, in new JVMs each time. */
record Runner(String name, Launcher launcher) {
    /** The heap of every side. A million keys must fit in the share of it that Isobar allows for state. */
    static final List<String> HEAP = List.of("-Xms2g", "-Xmx2g");

    /** Starts the job. Closing the result asks its JVMs to end. */
    interface Launcher {
        AutoCloseable launch() throws Exception;
    }
}
