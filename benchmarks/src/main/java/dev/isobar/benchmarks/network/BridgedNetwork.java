package dev.isobar.benchmarks.network;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A bridge in this JVM's network namespace, and further namespaces on it. The JVM must be in {@link Isolation}. */
final class BridgedNetwork {
    /** Reserved for examples by RFC 5737, so it is the address of no real host. */
    private static final String SUBNET = "192.0.2.";

    private static final String BRIDGE = "bridge0";
    private static final String VETH = "veth";

    /** One network namespace, and what to put before a command to run it there. */
    record Host(String address, List<String> prefix) {}

    private final List<Host> hosts = new ArrayList<>();

    /** Makes the bridge and this many further namespaces. */
    BridgedNetwork(int count) throws IOException, InterruptedException {
        Host hub = hub();
        ip(hub, "link set lo up");
        ip(hub, "link add name " + BRIDGE + " type bridge");
        bringUp(hub, BRIDGE);
        for (int number = 1; number <= count; number++) {
            long holder = holdNamespace();
            Host host = new Host(SUBNET + (10 + number), List.of("nsenter", "--target=" + holder, "--net"));
            ip(hub, "link add name " + VETH + number + " type veth peer name eth0 netns " + holder);
            ip(hub, "link set " + VETH + number + " master " + BRIDGE + " up");
            ip(host, "link set lo up");
            bringUp(host, "eth0");
            hosts.add(host);
        }
    }

    /** The namespace of this JVM and the bridge. */
    static Host hub() {
        return new Host(SUBNET + 1, List.of());
    }

    /** Without the hub. */
    List<Host> hosts() {
        return List.copyOf(hosts);
    }

    /** By all hosts so far. Each frame counts once, as it reaches the bridge. */
    long bytesSent() {
        try {
            // A line has a device's name, a colon, and then first the bytes that it has received.
            return Files.readAllLines(Path.of("/proc/self/net/dev")).stream()
                    .map(String::strip)
                    .filter(line -> line.startsWith(VETH))
                    .mapToLong(line -> Long.parseLong(line.split("[:\\s]+", 3)[1]))
                    .sum();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A namespace lasts as long as a process is in it. Returns that process's id, once it is. */
    private static long holdNamespace() throws IOException {
        Process holder = new ProcessBuilder("unshare", "--net", "sh", "-c", "echo; exec sleep infinity")
                .redirectError(Redirect.INHERIT)
                .start();
        if (holder.inputReader(UTF_8).readLine() == null) {
            throw new IOException("Cannot make a network namespace");
        }
        return holder.pid();
    }

    private static void bringUp(Host host, String device) throws IOException, InterruptedException {
        ip(host, "address add " + host.address() + "/24 dev " + device);
        ip(host, "link set " + device + " up");
    }

    private static void ip(Host host, String arguments) throws IOException, InterruptedException {
        Isolation.run(Stream.concat(host.prefix().stream(), Stream.of(("ip " + arguments).split(" ")))
                .toArray(String[]::new));
    }
}
