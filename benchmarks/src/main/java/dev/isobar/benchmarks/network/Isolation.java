package dev.isobar.benchmarks.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * Puts a JVM into Linux namespaces of its own, which needs no privilege. It has no network but what it makes, and when it
 * ends, however that happens, the kernel removes every process, device and mount that it has made.
 */
public final class Isolation {
    private static final List<String> PREFIX = List.of(
            "setpriv",
            "--pdeathsig=KILL",
            "unshare",
            "--user",
            "--map-root-user",
            "--net",
            "--pid",
            "--mount-proc",
            "--fork",
            "--kill-child",
            // The first process inherits the orphans. A shell collects them, where a JVM would leave zombies.
            "sh",
            "-c",
            "\"$@\"; exit $?",
            "sh");

    private static final String TRIAL = "ip link add name bridge0 type bridge"
            + " && ip link add name veth0 type veth peer name veth1 && nsenter --version && ps";

    private Isolation() {}

    /**
     * What to put before the JVM's command.
     *
     * @throws IOException if this machine or this user cannot have the namespaces
     */
    public static List<String> prefix() throws IOException, InterruptedException {
        try {
            run(Stream.concat(PREFIX.stream(), Stream.of("sh", "-c", TRIAL)).toArray(String[]::new));
        } catch (IOException e) {
            throw new IOException(
                    "It needs Linux with util-linux, iproute2 and procps, and the right to make user namespaces. "
                            + e.getMessage(),
                    e);
        }
        return PREFIX;
    }

    /** Throws with the program's output if it fails. */
    static void run(String... command) throws IOException, InterruptedException {
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(output.strip());
        }
    }
}
