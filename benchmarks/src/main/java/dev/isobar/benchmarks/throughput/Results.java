package dev.isobar.benchmarks.throughput;

import static java.util.Objects.requireNonNull;

import dev.isobar.benchmarks.handwritten.AdCampaignsTopology;
import dev.isobar.benchmarks.handwritten.Events;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.HashMap;
import java.util.Map;
import org.h2.tools.Server;

/** The table that every side writes, on an H2 server in this JVM, and the counts that it must hold in the end. */
final class Results implements AutoCloseable {
    private record Key(String campaign, long windowStart) {}

    private final Map<Key, Long> expected = new HashMap<>();
    private final Server server;
    private final Connection database;

    Results(Events events, Path campaigns) throws SQLException {
        Map<String, String> byAd = AdCampaignsTopology.campaignsByAd(campaigns);
        for (long number = 0; number < events.count(); number++) {
            Events.Event event = events.get(number);
            if (event.action().equals("view")) {
                expected.merge(
                        new Key(
                                requireNonNull(byAd.get("ad-" + event.ad())),
                                event.time().getEpochSecond() / 10 * 10),
                        1L,
                        Long::sum);
            }
        }
        System.setProperty("h2.bindAddress", "127.0.0.1");
        database = DriverManager.getConnection("jdbc:h2:mem:results");
        server = Server.createTcpServer("-tcpPort", "0").start();
        run("CREATE TABLE campaign_views (campaign_id VARCHAR, window_start TIMESTAMP WITH TIME ZONE,"
                + " window_end TIMESTAMP WITH TIME ZONE, views BIGINT, PRIMARY KEY (campaign_id, window_start))");
    }

    String url() {
        return "jdbc:h2:tcp://127.0.0.1:" + server.getPort() + "/mem:results";
    }

    void clear() throws SQLException {
        run("DELETE FROM campaign_views");
    }

    boolean areComplete() throws SQLException {
        Map<Key, Long> found = new HashMap<>();
        try (Statement statement = database.createStatement();
                ResultSet rows =
                        statement.executeQuery("SELECT campaign_id, window_start, views FROM campaign_views")) {
            while (rows.next()) {
                found.put(
                        new Key(
                                rows.getString(1),
                                rows.getObject(2, OffsetDateTime.class).toEpochSecond()),
                        rows.getLong(3));
            }
        }
        return found.equals(expected);
    }

    private void run(String sql) throws SQLException {
        try (Statement statement = database.createStatement()) {
            statement.execute(sql);
        }
    }

    @Override
    public void close() throws SQLException {
        server.stop();
        database.close();
    }
}
