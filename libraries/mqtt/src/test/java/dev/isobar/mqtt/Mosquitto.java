package dev.isobar.mqtt;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assumptions;

/** A real broker on loopback that asks for a password, and keeps its sessions over a restart. */
public final class Mosquitto implements AutoCloseable {
    public static final String USER = "ada";
    public static final String PASSWORD = "s3cret-of-the-test";
    public static final int MAX_PACKET_BYTES = 2_000_000;

    private final Path folder;
    private final int port;
    private Process server;

    /** Skips the test where Mosquitto is missing, except in CI, where it fails. */
    public Mosquitto(Path folder) throws Exception {
        this.folder = Files.createDirectories(folder);
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Files.writeString(folder.resolve("mosquitto.conf"), """
                listener %d 127.0.0.1
                user %s
                password_file passwords
                acl_file acl
                persistence true
                max_queued_messages 0
                max_packet_size %d
                """.formatted(
                        port, System.getProperty("user.name"), MAX_PACKET_BYTES));
        Files.writeString(folder.resolve("acl"), "user " + USER + "\ntopic readwrite #\ntopic deny barred/#\n");
        assertThat(run("mosquitto_passwd", "-c", "-b", "passwords", USER, PASSWORD)
                        .waitFor())
                .isZero();
        start();
    }

    public String url() {
        return "mqtt://127.0.0.1:" + port;
    }

    public void start() throws Exception {
        server = run("mosquitto", "-c", "mosquitto.conf");
        while (true) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return;
            } catch (IOException notYet) {
                assertThat(server.isAlive()).as(log()).isTrue();
                Thread.sleep(10);
            }
        }
    }

    public void stop() throws InterruptedException {
        server.destroy();
        server.waitFor();
    }

    /** While it is stopped. */
    public void forgetSessions() throws IOException {
        Files.delete(folder.resolve("mosquitto.db"));
    }

    /** Publishes a short message that each later subscriber gets. It speaks MQTT 3.1.1 itself, and so needs no client. */
    public void retain(String topic, String text) throws IOException {
        ByteArrayOutputStream connect = new ByteArrayOutputStream();
        DataOutputStream fields = new DataOutputStream(connect);
        fields.writeUTF("MQTT");
        // The version; a user, a password and a clean session; no keep-alive.
        fields.write(new byte[] {4, (byte) 0xC2, 0, 0});
        for (String field : List.of("retainer", USER, PASSWORD)) {
            fields.writeUTF(field);
        }
        ByteArrayOutputStream publish = new ByteArrayOutputStream();
        fields = new DataOutputStream(publish);
        fields.writeUTF(topic);
        fields.writeShort(1);
        fields.writeBytes(text);
        try (Socket socket = new Socket(InetAddress.getLoopbackAddress(), port)) {
            assertThat(exchange(socket, 0x10, connect)).containsExactly(0x20, 2, 0, 0);
            // At QoS 1, and retained.
            assertThat(exchange(socket, 0x33, publish)).containsExactly(0x40, 2, 0, 1);
        }
    }

    private static byte[] exchange(Socket socket, int header, ByteArrayOutputStream body) throws IOException {
        socket.getOutputStream().write(new byte[] {(byte) header, (byte) body.size()});
        body.writeTo(socket.getOutputStream());
        return socket.getInputStream().readNBytes(4);
    }

    public String log() throws IOException {
        return Files.readString(folder.resolve("output.txt"));
    }

    private Process run(String program, String... arguments) throws IOException {
        Optional<Path> found = Stream.of(
                        (System.getenv("PATH") + File.pathSeparator + "/usr/sbin").split(File.pathSeparator))
                .map(place -> Path.of(place, program))
                .filter(Files::isExecutable)
                .findFirst();
        if (!Boolean.parseBoolean(System.getenv("CI"))) {
            Assumptions.assumeTrue(found.isPresent(), program + " is not installed");
        }
        List<String> command = new ArrayList<>(List.of(found.orElseThrow().toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(
                        folder.resolve("output.txt").toFile()))
                .start();
    }

    @Override
    public void close() throws InterruptedException {
        stop();
    }
}
