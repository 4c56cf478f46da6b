package dev.isobar.sandbox.worker;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.isobar.sandbox.access.SandboxKey;
import dev.isobar.sandbox.access.ZooKeeperLogin;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;
import org.apache.storm.daemon.worker.Worker;
import org.slf4j.LoggerFactory;

/** Runs Storm's worker, for no longer than the daemon lives. */
public final class WorkerMain {
    /** The line on its standard input that asks a worker to clean up and end. */
    public static final String END = "end";

    /** That of a JVM which was asked to end by a signal, as a stock Supervisor asks. */
    private static final int ENDED_ON_REQUEST = 143;

    private WorkerMain() {}

    public static void main(String[] args) throws Exception {
        InputStream lifeline = System.in;
        System.setIn(InputStream.nullInputStream());
        Thread watcher = new Thread(() -> haltAtEndOf(lifeline), "sandbox-lifeline");
        watcher.setDaemon(true);
        watcher.start();
        Runtime.getRuntime().addShutdownHook(new Thread(WorkerMain::killSubprocesses, "sandbox-subprocesses"));

        ZooKeeperLogin.install(SandboxKey.read(Path.of(System.getProperty(SandboxKey.FILE_SETTING))));
        Worker.main(args);
    }

    /** The daemon holds the other end of this pipe, and the system closes it however the daemon ends. Each line is {@link #END}, or names a file to write a thread dump to. */
    private static void haltAtEndOf(InputStream lifeline) {
        try {
            new BufferedReader(new InputStreamReader(lifeline, UTF_8)).lines().forEach(WorkerMain::obey);
            killSubprocesses();
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void obey(String line) {
        if (line.equals(END)) {
            // On another thread, so that this one still notices the daemon end while the hooks run.
            new Thread(() -> System.exit(ENDED_ON_REQUEST), "sandbox-end").start();
        } else {
            dumpThreads(line);
        }
    }

    private static void dumpThreads(String file) {
        try {
            Object dump = ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "threadPrint",
                            new Object[] {new String[0]},
                            new String[] {String[].class.getName()});
            Files.writeString(Path.of(URI.create(file)), dump.toString());
        } catch (IOException | JMException e) {
            LoggerFactory.getLogger(WorkerMain.class).warn("Cannot write a thread dump", e);
        }
    }

    private static void killSubprocesses() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
}
