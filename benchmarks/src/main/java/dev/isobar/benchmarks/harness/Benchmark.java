package dev.isobar.benchmarks.harness;

import java.util.List;

/** Measures Isobar against something else. Each runs in a JVM of its own, which is ended when it returns. */
public interface Benchmark {
    /** What the command line calls it. */
    String name();

    /** Throws where the sides did not do the same work, since a ratio would then mean nothing. */
    List<Ratio> run(Bench bench) throws Exception;
}
