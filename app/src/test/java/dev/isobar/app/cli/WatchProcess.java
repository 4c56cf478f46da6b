package dev.isobar.app.cli;

import dev.isobar.app.Main;
import dev.isobar.sandbox.daemon.Jvm;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;

/** Starts {@code isobar watch} on the cluster "prod" as a process of its own, with no display and no keychain. */
final class WatchProcess {
    private WatchProcess() {}

    /** Its home is the folder's {@code home}, and it prints to the folder's {@code watch.txt}. */
    static Process start(Path folder, int metricsPort, Map<String, String> variables) throws IOException {
        ProcessBuilder command = new ProcessBuilder(
                        Jvm.executable(),
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "watch",
                        "--cluster",
                        "prod",
                        "--metrics",
                        String.valueOf(metricsPort))
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("watch.txt").toFile());
        command.environment().clear();
        command.environment().put("ISOBAR_HOME", folder.resolve("home").toString());
        command.environment().putAll(variables);
        return command.start();
    }
}
