package dev.isobar.benchmarks.harness;

import java.util.List;

/** Measures Isobar against something else. Each benchmark has its own JVM, which exits when {@link #run} returns. */
public interface Benchmark {
    /** Throws where the sides did not do the same work, since a ratio would then mean nothing. */
    List<Ratio> run(Bench bench) throws Exception;
}
