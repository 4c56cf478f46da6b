package dev.isobar.sandbox.live;

import static org.assertj.core.api.Assertions.assertThat;

import dev.isobar.cluster.failure.UnreachableException;
import dev.isobar.cluster.rest.RestCluster;
import dev.isobar.sandbox.testing.Await;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;

/** The real Storm UI 1.2.4 on loopback, from the jars that the build puts in {@code target/storm-ui}. */
final class StormUiProcess implements AutoCloseable {
    private final Process process;
    private final Path log;
    private final RestCluster cluster;

    StormUiProcess(Path folder, FrontDoor nimbus) throws IOException {
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path home = Files.createTempDirectory(folder, "ui");
        // No log viewer runs. The UI's own port stands in for its default, where something else could be listening.
        Files.writeString(home.resolve("storm.yaml"), """
                ui.host: 127.0.0.1
                ui.port: %d
                logviewer.port: %d
                nimbus.seeds: [127.0.0.1]
                nimbus.thrift.port: %d
                executor.metrics.frequency.secs: 1
                """.formatted(port, port, nimbus.port()));
        log = home.resolve("ui.log");
        process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+UseSerialGC",
                        "-Dstorm.home=" + home,
                        "-cp",
                        home + File.pathSeparator
                                + Path.of("target", "storm-ui").toAbsolutePath() + File.separator + "*",
                        "org.apache.storm.ui.core")
                .directory(home.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        cluster = RestCluster.at("127.0.0.1:" + port);
    }

    /** Waits until it answers. */
    RestCluster cluster() throws Exception {
        Await.until("Storm UI", () -> {
            assertThat(process.isAlive()).as(Files.readString(log)).isTrue();
            try {
                cluster.topologies();
                return true;
            } catch (UnreachableException starting) {
                return false;
            }
        });
        return cluster;
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
