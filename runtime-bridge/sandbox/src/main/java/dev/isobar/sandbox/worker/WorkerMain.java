package dev.isobar.sandbox.worker;

import dev.isobar.sandbox.access.SandboxKey;
import dev.isobar.sandbox.access.ZooKeeperLogin;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.storm.daemon.worker.Worker;

/** Runs Storm's worker, for no longer than the daemon lives. */
public final class WorkerMain {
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

    /** The daemon holds the other end of this pipe, and the system closes it however the daemon ends. */
    private static void haltAtEndOf(InputStream lifeline) {
        try {
            lifeline.transferTo(OutputStream.nullOutputStream());
            killSubprocesses();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }

    private static void killSubprocesses() {
        ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    }
}
