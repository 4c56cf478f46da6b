package dev.isobar.sandbox.daemon;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.slf4j.LoggerFactory;

/** Runs the daemons in the folder that its first argument names, for no longer than Isobar holds its standard input open. */
public final class DaemonMain {
    /** A little over the second that Storm gives a worker's shutdown hooks. */
    private static final long WORKER_GRACE_MILLIS = 1200;

    private DaemonMain() {}

    public static void main(String[] args) {
        PrintStream answers = System.out;
        System.setOut(System.err);
        BlockingQueue<String> wanted = new LinkedBlockingQueue<>(List.of(Control.ADD_SUPERVISOR));
        new Thread(() -> readRequests(wanted), "sandbox-lifeline").start();
        try {
            Daemons daemons = Daemons.start(new SandboxLayout(Path.of(args[0])), SandboxTimings.valueOf(args[1]));
            while (true) {
                if (wanted.take().equals(Control.START_DRPC)) {
                    daemons.startDrpc();
                } else {
                    daemons.addSupervisor();
                }
                answers.println(Control.DONE + daemons.nimbusPort());
            }
        } catch (Throwable e) {
            LoggerFactory.getLogger(DaemonMain.class).error("The sandbox failed", e);
        } finally {
            end(1);
        }
    }

    /** Runs on its own thread, so that it notices Isobar end even while the daemons are starting or stuck. */
    private static void readRequests(Queue<String> wanted) {
        try (BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8))) {
            requests.lines().forEach(wanted::add);
        } catch (IOException e) {
            LoggerFactory.getLogger(DaemonMain.class).error("Lost the pipe from Isobar", e);
        } finally {
            end(0);
        }
    }

    /** The daemons' state is thrown away, so only the workers need an orderly end. */
    private static void end(int status) {
        try {
            List<ProcessHandle> workers = ProcessHandle.current().children().toList();
            WorkerLauncher.askAllToEnd();
            awaitExit(workers);
            List<ProcessHandle> rest = ProcessHandle.current().descendants().toList();
            rest.forEach(ProcessHandle::destroyForcibly);
            awaitExit(rest);
        } finally {
            Runtime.getRuntime().halt(status);
        }
    }

    private static void awaitExit(List<ProcessHandle> processes) {
        CompletableFuture.allOf(processes.stream().map(ProcessHandle::onExit).toArray(CompletableFuture[]::new))
                .completeOnTimeout(null, WORKER_GRACE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
    }
}
