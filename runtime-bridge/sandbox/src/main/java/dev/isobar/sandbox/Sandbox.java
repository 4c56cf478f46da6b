package dev.isobar.sandbox;

import dev.isobar.cluster.Cluster;
import dev.isobar.cluster.drpc.DrpcCaller;
import dev.isobar.cluster.logs.DiskLogs;
import dev.isobar.cluster.nimbus.NimbusCluster;
import dev.isobar.sandbox.access.Loopback;
import dev.isobar.sandbox.access.SandboxTransport;
import dev.isobar.sandbox.daemon.Control;
import dev.isobar.sandbox.daemon.SandboxLayout;
import dev.isobar.sandbox.daemon.SandboxTimings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;

/**
 * A Storm cluster on this machine: ZooKeeper, Nimbus and a Supervisor in a child JVM, and a JVM for each worker. It
 * listens on loopback, serves only this user, and ends with this JVM at the latest. Any thread may use it.
 */
public final class Sandbox implements AutoCloseable {
    private final SandboxFolder folder;
    private final DaemonProcess daemon;
    private final int nimbusPort;
    private final Cluster cluster;
    private boolean closed;

    private Sandbox(SandboxFolder folder, DaemonProcess daemon, int nimbusPort) {
        this.folder = folder;
        this.daemon = daemon;
        this.nimbusPort = nimbusPort;
        this.cluster = new NimbusCluster(
                clientConfig(), new DiskLogs(workerLogs(), folder.layout().daemonLog(), Loopback.HOST));
    }

    /**
     * Starts a sandbox in a fresh sub-folder of the given one, and returns once it can take a topology. A start that
     * fails or is interrupted leaves only its log.
     *
     * @throws IOException with the end of the daemon's log in its message, if the daemon fails
     */
    public static Sandbox start(Path folder) throws IOException, InterruptedException {
        return start(folder, SandboxTimings.QUICK);
    }

    public static Sandbox start(Path folder, SandboxTimings timings) throws IOException, InterruptedException {
        return start(folder, timings, StormLibraries.installed());
    }

    public static Sandbox start(Path folder, SandboxTimings timings, StormLibraries libraries)
            throws IOException, InterruptedException {
        SandboxFolder own = createIn(folder);
        DaemonProcess daemon = null;
        try {
            daemon = DaemonProcess.launch(libraries, own.layout(), timings);
            return new Sandbox(own, daemon, daemon.awaitStart());
        } catch (IOException | InterruptedException | RuntimeException e) {
            if (daemon != null) {
                daemon.close();
            }
            own.close();
            throw e;
        }
    }

    private static SandboxFolder createIn(Path folder) throws IOException, InterruptedException {
        try {
            return SandboxFolder.createIn(folder);
        } catch (IOException e) {
            if (Thread.interrupted()) {
                throw new InterruptedException("The sandbox's start was interrupted");
            }
            throw new IOException("Cannot make the sandbox's folder in " + folder + ": " + e, e);
        }
    }

    /** The sandbox as any other cluster. Its logs can still be read once it has ended. */
    public Cluster cluster() {
        return cluster;
    }

    /** What a NimbusClient in this JVM needs on top of Storm's defaults. It holds the secret's path, not the secret. */
    public Map<String, Object> clientConfig() {
        return SandboxTransport.clientConfig(nimbusPort, folder.layout().secret());
    }

    /** The folder of {@code <topologyId>/<port>/worker.log}, which outlasts the topologies and the sandbox. */
    public Path workerLogs() {
        return folder.layout().workerLogs();
    }

    /** Starts one more Supervisor, and returns once Nimbus can give it work. */
    public void addSupervisor() throws IOException, InterruptedException {
        daemon.ask(Control.ADD_SUPERVISOR, "The sandbox did not add a Supervisor");
    }

    /** Starts a DRPC server, unless there is one, for the topologies that are submitted from now on. */
    public void startDrpc() throws IOException, InterruptedException {
        daemon.ask(Control.START_DRPC, "The sandbox did not start a DRPC server");
    }

    /** Connects to the newest of the sandboxes in a folder that runs a DRPC server, whichever process started it. */
    public static DrpcCaller drpcIn(Path folder, Duration timeout) throws IOException {
        IOException none =
                new IOException("No sandbox is running a topology with a DRPC request. Start one with isobar run");
        for (SandboxLayout layout : SandboxFolder.newestFirst(folder)) {
            try {
                int port = Integer.parseInt(Files.readString(layout.drpcPort()));
                return new DrpcCaller(
                        SandboxTransport.clientConfig(port, layout.secret()), Loopback.HOST, port, timeout);
            } catch (IOException endedOrWithoutDrpc) {
                none.addSuppressed(endedOrWithoutDrpc);
            }
        }
        throw none;
    }

    /** False once the sandbox has been closed or its daemon has died. A sandbox cannot be restarted. */
    public boolean isAlive() {
        return daemon.isAlive();
    }

    /** Ends every process, and removes all but the logs. */
    @Override
    public synchronized void close() {
        if (!closed) {
            closed = true;
            daemon.close();
            folder.close();
        }
    }

    ProcessHandle daemon() {
        return daemon.handle();
    }
}
