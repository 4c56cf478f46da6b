package dev.isobar.sandbox;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** What Linux's /proc tells about the processes that a test has started. */
final class Proc {
    private static final String LISTENING = "0A";

    private Proc() {}

    /** Empty once the process has gone. */
    static String read(ProcessHandle process, String file) {
        try {
            return Files.readString(Path.of("/proc/" + process.pid(), file), ISO_8859_1);
        } catch (IOException gone) {
            return "";
        }
    }

    /** Unlike isAlive, false for an orphan that has ended and that nothing has reaped, as in a container. */
    static boolean isRunning(ProcessHandle process) {
        return process.isAlive() && !read(process, "status").contains("State:\tZ");
    }

    /** The addresses of the processes' listening TCP sockets, and of all their UDP sockets. */
    static Set<InetSocketAddress> listeners(List<ProcessHandle> processes) throws IOException {
        Set<String> own = new HashSet<>();
        processes.forEach(process -> own.addAll(openFiles(process)));
        Set<InetSocketAddress> addresses = new HashSet<>();
        for (String table : List.of("tcp", "tcp6", "udp", "udp6")) {
            for (String row : read(ProcessHandle.current(), "net/" + table)
                    .lines()
                    .skip(1)
                    .toList()) {
                String[] columns = row.strip().split("\\s+", -1);
                if (own.contains("socket:[" + columns[9] + "]")
                        && (table.startsWith("udp") || columns[3].equals(LISTENING))) {
                    addresses.add(address(columns[1]));
                }
            }
        }
        return addresses;
    }

    private static List<String> openFiles(ProcessHandle process) {
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/" + process.pid(), "fd"))) {
            return descriptors.map(Proc::target).toList();
        } catch (IOException | UncheckedIOException gone) {
            return List.of();
        }
    }

    private static String target(Path descriptor) {
        try {
            return Files.readSymbolicLink(descriptor).toString();
        } catch (IOException closed) {
            return "";
        }
    }

    /** The kernel prints an address as 32-bit words in the machine's byte order. */
    private static InetSocketAddress address(String text) throws IOException {
        int colon = text.indexOf(':');
        ByteBuffer bytes = ByteBuffer.allocate(colon / 2).order(ByteOrder.nativeOrder());
        for (int i = 0; i < colon; i += 8) {
            bytes.putInt(Integer.parseUnsignedInt(text.substring(i, i + 8), 16));
        }
        return new InetSocketAddress(
                InetAddress.getByAddress(bytes.array()), Integer.parseInt(text.substring(colon + 1), 16));
    }
}
