package dev.isobar.benchmarks.handwritten;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.storm.topology.BasicOutputCollector;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseBasicBolt;
import org.apache.storm.tuple.Fields;
import org.apache.storm.tuple.Tuple;
import org.apache.storm.tuple.Values;
import org.apache.storm.utils.TupleUtils;

/**
 * Counts in memory, acks at once, and on each tick emits the counts that have changed. Storm's windowed bolts would hold
 * every tuple unacked until its window ends. Unlike the drawing's step, it keeps no checkpoint and counts a replay again.
 */
final class CountBolt extends BaseBasicBolt {
    private static final long serialVersionUID = 1;
    private static final long WINDOW_MILLIS = 10_000;
    private static final long KEPT_MILLIS = 6 * WINDOW_MILLIS;

    private record Key(String campaign, long windowStart) {}

    private final Map<Key, Long> counts = new HashMap<>();
    private final Set<Key> changed = new HashSet<>();
    private long newest;

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        declarer.declare(new Fields("campaign_id", "window_start", "views"));
    }

    @Override
    public void execute(Tuple tuple, BasicOutputCollector collector) {
        if (TupleUtils.isTick(tuple)) {
            changed.forEach(key -> collector.emit(new Values(key.campaign(), key.windowStart(), counts.get(key))));
            changed.clear();
            counts.keySet().removeIf(key -> key.windowStart() < newest - KEPT_MILLIS);
        } else {
            Key key = new Key(tuple.getString(0), tuple.getLong(1) / WINDOW_MILLIS * WINDOW_MILLIS);
            counts.merge(key, 1L, Long::sum);
            changed.add(key);
            newest = Math.max(newest, key.windowStart());
        }
    }
}
