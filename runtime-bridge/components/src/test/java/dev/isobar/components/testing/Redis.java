package dev.isobar.components.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import redis.clients.jedis.Jedis;

/** A Redis server on loopback that asks for {@link Given#PASSWORD}, and keeps its data over a restart. */
public final class Redis implements AutoCloseable {
    private final Path program = Programs.find("redis-server");
    private final Path folder = Files.createTempDirectory("isobar-redis");
    private final int port = Programs.freePort();
    private Process server;
    private Jedis client;

    public Redis() throws Exception {
        start();
    }

    public void start() throws Exception {
        server = Programs.start(
                folder,
                List.of(
                        program.toString(),
                        "--bind",
                        "127.0.0.1",
                        "--port",
                        String.valueOf(port),
                        "--requirepass",
                        Given.PASSWORD,
                        "--appendonly",
                        "yes"));
        Await.until(() -> {
            client = new Jedis("127.0.0.1", port, 60_000);
            client.auth(Given.PASSWORD);
            client.dbSize();
        });
    }

    public void stop() throws InterruptedException {
        client.close();
        server.destroy();
        server.waitFor();
    }

    public String url() {
        return "redis://127.0.0.1:" + port;
    }

    public Jedis client() {
        return client;
    }

    @Override
    public void close() throws IOException, InterruptedException {
        stop();
        PathUtils.deleteDirectory(folder);
    }
}
