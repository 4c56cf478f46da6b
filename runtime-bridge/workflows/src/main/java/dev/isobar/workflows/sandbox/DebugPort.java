package dev.isobar.workflows.sandbox;

import dev.isobar.cluster.failure.PollingDeadline;
import dev.isobar.sandbox.access.Loopback;
import java.io.IOException;
import java.net.ServerSocket;

/** The loopback port on which a sandbox worker waits for a debugger. */
public record DebugPort(int number) {
    /** What IntelliJ's "Remote JVM Debug" has filled in. */
    public static final DebugPort USUAL = new DebugPort(5005);

    /** The usual port, unless another program has it. */
    public static DebugPort choose() throws IOException {
        if (USUAL.isFree()) {
            return USUAL;
        }
        try (ServerSocket any = bind(0)) {
            return new DebugPort(any.getLocalPort());
        }
    }

    public String address() {
        return Loopback.HOST + ":" + number;
    }

    /** Waits for the port, which the worker of a replaced run holds for a moment after the kill. */
    public void awaitFree(PollingDeadline deadline) throws IOException, InterruptedException {
        while (!isFree()) {
            if (!deadline.pause()) {
                throw new IOException("Another program listens on " + address() + ", so no debugger can attach there");
            }
        }
    }

    private boolean isFree() {
        try {
            bind(number).close();
            return true;
        } catch (IOException taken) {
            return false;
        }
    }

    private static ServerSocket bind(int port) throws IOException {
        return new ServerSocket(port, 1, Loopback.port(port).getAddress());
    }
}
