package dev.isobar.sandbox.daemon;

import dev.isobar.sandbox.access.Loopback;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.storm.shade.org.apache.zookeeper.server.DatadirCleanupManager;
import org.apache.storm.shade.org.apache.zookeeper.server.NIOServerCnxnFactory;
import org.apache.storm.shade.org.apache.zookeeper.server.ZooKeeperServer;
import org.apache.storm.shade.org.apache.zookeeper.server.auth.SASLAuthenticationProvider;

/** The ZooKeeper server that Storm ships, serving only sessions that have logged in. */
final class EmbeddedZooKeeper {
    private static final int TICK_MILLIS = 2000;
    private static final int MAX_CONNECTIONS = 500;
    private static final int SNAPSHOTS_KEPT = 3;
    private static final int PURGE_HOURS = 1;

    private EmbeddedZooKeeper() {}

    /** Starts it on a free port, which it returns. */
    static int start(Path folder) throws IOException, InterruptedException {
        System.setProperty("zookeeper.authProvider.sasl", SASLAuthenticationProvider.class.getName());
        System.setProperty("zookeeper.sessionRequireClientSASLAuth", "true");
        // Nothing is ever recovered from these files, so they need be neither durable nor large.
        System.setProperty("zookeeper.forceSync", "no");
        System.setProperty("zookeeper.preAllocSize", "1024");
        System.setProperty("zookeeper.snapCount", "10000");

        File data = Files.createDirectories(folder).toFile();
        NIOServerCnxnFactory connections = new NIOServerCnxnFactory();
        connections.configure(Loopback.port(0), MAX_CONNECTIONS);
        connections.startup(new ZooKeeperServer(data, data, TICK_MILLIS));
        new DatadirCleanupManager(data, data, SNAPSHOTS_KEPT, PURGE_HOURS).start();
        return connections.getLocalPort();
    }
}
