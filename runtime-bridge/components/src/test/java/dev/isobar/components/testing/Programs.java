package dev.isobar.components.testing;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** Finds and runs the programs that tests start. */
public final class Programs {
    private Programs() {}

    /** Skips the test where the program is missing, except in CI, where it fails. */
    public static Path find(String name, Path... moreFolders) {
        Optional<Path> found = Stream.concat(
                        Stream.of(moreFolders),
                        Stream.of(System.getenv("PATH").split(File.pathSeparator))
                                .map(Path::of))
                .map(folder -> folder.resolve(name))
                .filter(Files::isExecutable)
                .findFirst();
        String missing = name + " is not installed";
        if (Boolean.parseBoolean(System.getenv("CI"))) {
            assertThat(found).withFailMessage(missing).isPresent();
        }
        Assumptions.assumeTrue(found.isPresent(), missing);
        return found.orElseThrow();
    }

    public static boolean isRoot() {
        return System.getProperty("user.name").equals("root");
    }

    public static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    public static Process start(Path folder, List<String> command) throws IOException {
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("output.txt").toFile()))
                .start();
    }

    public static void run(Path folder, List<String> command) throws IOException, InterruptedException {
        int status = start(folder, command).waitFor();
        assertThat(status)
                .withFailMessage("%s failed:%n%s", command, Files.readString(folder.resolve("output.txt")))
                .isZero();
    }
}
