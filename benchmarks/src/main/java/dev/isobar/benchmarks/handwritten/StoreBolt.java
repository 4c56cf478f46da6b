package dev.isobar.benchmarks.handwritten;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.storm.task.OutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichBolt;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.utils.TupleUtils;

/** Upserts the counts in one batch on each tick, and then acks them. */
@SuppressWarnings("NullAway.Init") // Storm calls prepare() first.
final class StoreBolt extends BaseRichBolt {
    private static final long serialVersionUID = 1;

    private final String url;
    private final List<Tuple> batch = new ArrayList<>();
    private transient OutputCollector collector;
    private transient Connection database;

    StoreBolt(String url) {
        this.url = url;
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {}

    @Override
    public void prepare(Map<String, Object> config, TopologyContext context, OutputCollector output) {
        collector = output;
        try {
            database = DriverManager.getConnection(url);
            database.setAutoCommit(false);
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void execute(Tuple tuple) {
        if (!TupleUtils.isTick(tuple)) {
            batch.add(tuple);
            return;
        }
        try (PreparedStatement upsert = database.prepareStatement(
                "MERGE INTO campaign_views (campaign_id, window_start, views) KEY (campaign_id, window_start) VALUES (?, ?, ?)")) {
            for (Tuple count : batch) {
                upsert.setString(1, count.getString(0));
                upsert.setObject(2, Instant.ofEpochMilli(count.getLong(1)).atOffset(ZoneOffset.UTC));
                upsert.setLong(3, count.getLong(2));
                upsert.addBatch();
            }
            upsert.executeBatch();
            database.commit();
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
        batch.forEach(collector::ack);
        batch.clear();
    }
}
