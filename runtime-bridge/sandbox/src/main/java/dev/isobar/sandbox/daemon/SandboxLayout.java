package dev.isobar.sandbox.daemon;

import java.nio.file.Path;

/** Where things are in the folder of one sandbox. */
public record SandboxLayout(Path root) {
    public Path daemonLog() {
        return root.resolve("daemon.log");
    }

    public Path workerLogs() {
        return root.resolve("workers-artifacts");
    }

    /** Everything that is deleted when the sandbox ends. */
    public Path state() {
        return root.resolve("state");
    }

    public Path secret() {
        return state().resolve("secret");
    }

    /** For a topology that names no folder of its own. */
    public Path checkpoints() {
        return state().resolve("checkpoints");
    }

    /** Holds the port that takes DRPC calls, once there is one. */
    public Path drpcPort() {
        return state().resolve("drpc-port");
    }

    /** Holds storm.yaml, and is on the class path of the daemon and the workers. */
    public Path conf() {
        return state().resolve("conf");
    }
}
