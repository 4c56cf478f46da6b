package dev.isobar.benchmarks.harness;

import java.io.IOException;
import java.util.List;

/** Measures Isobar against something else. Each benchmark has its own JVM, which exits when {@link #run} returns. */
public interface Benchmark {
    /** Throws where the sides did not do the same work, since a ratio would then mean nothing. */
    List<Ratio> run(Bench bench) throws Exception;

    /**
     * What goes before the command of the benchmark's JVM.
     *
     * @throws IOException with what the benchmark needs, if this machine cannot run it
     */
    default List<String> commandPrefix() throws IOException, InterruptedException {
        return List.of();
    }
}
