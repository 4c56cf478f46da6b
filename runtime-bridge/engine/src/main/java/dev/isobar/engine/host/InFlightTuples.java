package dev.isobar.engine.host;

import dev.isobar.components.probe.LatencySampler;
import dev.isobar.components.probe.TaskMeter;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.jspecify.annotations.Nullable;

/** Emits a spout task's tuples, replays the failed ones with backoff, and counts them for the probe. */
final class InFlightTuples {
    private static final long MAX_BACKOFF_MILLIS = 2_000;

    /** A tuple in flight. It is its own Storm message id. */
    static final class Sent {
        final String stream;
        final List<Object> values;

        /** Null for a signal. */
        final SplitReading.@Nullable Pending record;

        private int replays;

        /** How many tuples this one stands for as a latency sample, or 0 if it is not timed. */
        private int weight;

        private long sentNanos;

        private Sent(String stream, List<Object> values, SplitReading.@Nullable Pending record) {
            this.stream = stream;
            this.values = values;
            this.record = record;
        }
    }

    private record Replay(Sent sent, long dueNanos) {}

    private final SpoutOutputCollector collector;
    private final Environment environment;
    private final @Nullable TaskMeter meter;
    private final @Nullable LatencySampler sampler;
    private final Queue<Replay> replays = new PriorityQueue<>(Comparator.comparingLong(Replay::dueNanos));
    private int count;

    InFlightTuples(TopologyContext context, SpoutOutputCollector collector, @Nullable TaskMeter meter) {
        this.collector = collector;
        this.environment = Environment.of(context);
        this.meter = meter;
        this.sampler = meter != null && Streams.isTracked(context) ? new LatencySampler() : null;
    }

    /** Includes the tuples that wait to be replayed. */
    int count() {
        return count;
    }

    void emitTracked(String stream, List<Object> values, SplitReading.@Nullable Pending record) {
        count++;
        send(new Sent(stream, values, record));
    }

    void emitUntracked(String stream, List<Object> values) {
        emit(stream, values, null);
    }

    /** Replays one tuple whose backoff is over, and returns whether there was one. */
    boolean replayNext() {
        Replay next = replays.peek();
        if (next == null || environment.nanos() - next.dueNanos() < 0) {
            return false;
        }
        send(replays.remove().sent());
        return true;
    }

    void acked(Sent sent) {
        count--;
        if (meter != null) {
            meter.completed(sent.stream, sent.weight > 0 ? environment.nanos() - sent.sentNanos : 0, sent.weight);
        }
    }

    /** Schedules a replay and returns true, or gives the tuple up if it has had {@code maxReplays} already. */
    boolean failed(Sent sent, long maxReplays) {
        if (meter != null) {
            meter.lost(sent.stream);
        }
        if (sent.replays >= maxReplays) {
            count--;
            return false;
        }
        long backoff = Math.min(MAX_BACKOFF_MILLIS, 20L << Math.min(sent.replays++, 10));
        replays.add(new Replay(sent, environment.nanos() + TimeUnit.MILLISECONDS.toNanos(backoff)));
        return true;
    }

    private void send(Sent sent) {
        sent.weight = sampler == null ? 0 : sampler.next();
        if (sent.weight > 0) {
            sent.sentNanos = environment.nanos();
        }
        emit(sent.stream, sent.values, sent);
    }

    private void emit(String stream, List<Object> values, @Nullable Sent id) {
        int copies = collector.emit(stream, values, id).size();
        if (meter != null) {
            meter.spoutEmitted(stream, copies);
        }
    }
}
