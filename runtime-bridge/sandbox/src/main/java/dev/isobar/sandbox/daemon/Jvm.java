package dev.isobar.sandbox.daemon;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How the daemon and the workers are run: on the JDK that runs Isobar. */
public final class Jvm {
    /** Also keeps code from counting its use for the optimizing compiler, which slows code that never gets there. */
    public static final String QUICK_JIT_ALONE = "-XX:TieredStopAtLevel=1";

    /** At its usual thresholds the optimizing compiler would take a core from each start, and most runs are short. */
    private static final int WORKER_THRESHOLD_FACTOR = 40;

    private Jvm() {}

    public static String executable() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** For a daemon, which never has enough to do for the optimizing compiler to pay. */
    public static List<String> options() {
        return optionsWith(List.of(QUICK_JIT_ALONE));
    }

    static List<String> workerOptions() {
        return optionsWith(optimizingThresholds(WORKER_THRESHOLD_FACTOR));
    }

    /** The options that have a method optimized after this many times as much use as the JVM's defaults ask. */
    public static List<String> optimizingThresholds(int factor) {
        return List.of(
                "-XX:Tier4InvocationThreshold=" + 5_000 * factor,
                "-XX:Tier4MinInvocationThreshold=" + 600 * factor,
                "-XX:Tier4CompileThreshold=" + 15_000 * factor,
                "-XX:Tier4BackEdgeThreshold=" + 40_000 * factor);
    }

    private static List<String> optionsWith(List<String> compilers) {
        List<String> options = new ArrayList<>(compilers);
        options.addAll(List.of(
                "-Xms64m",
                "-XX:+DisplayVMOutputToStderr",
                "-Dfile.encoding=UTF-8",
                "-Dstdout.encoding=UTF-8",
                "-Dstderr.encoding=UTF-8",
                // For the native code of Kafka's codecs and of database drivers, of which Java 24 and later would warn.
                "--enable-native-access=ALL-UNNAMED",
                "-Dlog4j2.disableJmx=true"));
        if (Runtime.version().feature() >= 24) {
            // Storm's queues and Netty use Unsafe, for which these JDKs would put a warning in every log.
            options.add("--sun-misc-unsafe-memory-access=allow");
        }
        return options;
    }
}
