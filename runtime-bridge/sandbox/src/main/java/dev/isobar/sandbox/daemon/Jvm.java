package dev.isobar.sandbox.daemon;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** How the daemon and the workers are run: on the JDK that runs Isobar. */
public final class Jvm {
    private Jvm() {}

    public static String executable() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    public static List<String> options() {
        List<String> options = new ArrayList<>(List.of(
                // The optimizing compiler would take a core from each start, and most runs are short.
                "-XX:TieredStopAtLevel=1",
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
