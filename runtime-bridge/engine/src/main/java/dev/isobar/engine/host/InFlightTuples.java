package dev.isobar.engine.host;

import static java.util.Objects.requireNonNull;

import dev.isobar.components.probe.LatencySampler;
import dev.isobar.components.probe.TaskMeter;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/**
 * Emits a spout task's tuples, replays the failed ones with backoff, and counts their records for the probe. The records of a
 * bundle that fails are replayed one to a tuple, so that a record that is at fault fails alone.
 */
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

        /** Not for a signal. */
        RecordId id() {
            return (RecordId) values.get(values.size() - 1);
        }
    }

    /** Records that were read from one split, one after the other. */
    static final class Range {
        final SplitReading.Pending first;
        int count;

        private Range(SplitReading.Pending first) {
            this.first = first;
        }
    }

    /** Records that were read together and sent in bundles. It is the Storm message id of each of those. */
    static final class Bundled {
        final Bundle records;
        final List<Range> ranges = new ArrayList<>(1);
        private int unackedBundles;
        private int copies;
        private boolean failed;
        private long sentNanos;

        private Bundled(int expected) {
            records = new Bundle(expected);
        }

        @SuppressWarnings("ReferenceEquality") // A split is one object.
        private void add(SplitReading split, long number) {
            Range last = ranges.isEmpty() ? null : ranges.get(ranges.size() - 1);
            if (last == null || last.first.split() != split || last.first.number() + last.count != number) {
                last = new Range(new SplitReading.Pending(split, number));
                ranges.add(last);
            }
            last.count++;
        }
    }

    private record Replay(Sent sent, long dueNanos) {}

    private final SpoutOutputCollector collector;
    private final Environment environment;
    private final @Nullable TaskMeter meter;
    private final @Nullable LatencySampler sampler;
    private final Queue<Replay> replays = new PriorityQueue<>(Comparator.comparingLong(Replay::dueNanos));
    private int count;
    private final @Nullable Bundler bundler;
    private @Nullable Bundled open;
    private long bundledBytes;
    private int bundledCount;

    InFlightTuples(TopologyContext context, SpoutOutputCollector collector, @Nullable TaskMeter meter) {
        this.collector = collector;
        this.environment = Environment.of(context);
        this.meter = meter;
        this.sampler = meter != null && Streams.isTracked(context) ? new LatencySampler() : null;
        this.bundler =
                Bundler.of(context, Utils.DEFAULT_STREAM_ID, this::sendBundle).orElse(null);
    }

    /** Includes the tuples that wait to be replayed. */
    int count() {
        return count;
    }

    /** An estimate of the heap that the records in bundles take. */
    long bundledBytes() {
        return bundledBytes;
    }

    /** Those that are a tuple each. */
    int singleCount() {
        return count - bundledCount;
    }

    boolean canBundle() {
        return bundler != null;
    }

    /** Adds a record to those that {@link #sendBundles} sends, and returns whether more of {@code most} fit. */
    boolean bundle(List<?> values, RecordId id, SplitReading.Pending record, int most) {
        if (open == null) {
            open = new Bundled(most);
        }
        count++;
        open.records.add(values, id);
        open.add(record.split(), record.number());
        open.copies += requireNonNull(bundler).add(values, id);
        return !open.records.isFull(most);
    }

    void sendBundles() {
        if (open != null) {
            requireNonNull(bundler).flush();
            open.sentNanos = environment.nanos();
            bundledBytes += open.records.bytes();
            bundledCount += open.records.size();
            if (meter != null) {
                meter.spoutEmitted(Utils.DEFAULT_STREAM_ID, open.records.size(), open.copies);
            }
            open = null;
        }
    }

    private void sendBundle(int task, String stream, List<Object> bundle) {
        requireNonNull(open).unackedBundles++;
        collector.emitDirect(task, stream, bundle, open);
    }

    /** Takes the ack of one bundle, and returns whether the records are now done. */
    boolean acked(Bundled sent) {
        if (sent.failed || --sent.unackedBundles > 0) {
            return false;
        }
        int records = sent.records.size();
        count -= records;
        bundledBytes -= sent.records.bytes();
        bundledCount -= sent.records.size();
        if (meter != null) {
            meter.completed(Utils.DEFAULT_STREAM_ID, records, environment.nanos() - sent.sentNanos, records);
        }
        return true;
    }

    /** This does not count as a replay of any of the records, since only one of them may be at fault. */
    void failed(Bundled sent) {
        if (sent.failed) {
            return;
        }
        sent.failed = true;
        bundledBytes -= sent.records.bytes();
        bundledCount -= sent.records.size();
        if (meter != null) {
            meter.lost(Utils.DEFAULT_STREAM_ID, sent.records.size());
        }
        long now = environment.nanos();
        int index = 0;
        for (Range range : sent.ranges) {
            for (int i = 0; i < range.count; i++, index++) {
                Sent alone = new Sent(
                        Utils.DEFAULT_STREAM_ID,
                        Streams.tuple(sent.records.values(index), sent.records.id(index)),
                        new SplitReading.Pending(range.first.split(), range.first.number() + i));
                // A nanosecond apart, so that they keep their order.
                replays.add(new Replay(alone, now + index));
            }
        }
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
            meter.completed(sent.stream, 1, sent.weight > 0 ? environment.nanos() - sent.sentNanos : 0, sent.weight);
        }
    }

    /** Schedules a replay and returns true, or gives the tuple up if it has had {@code maxReplays} already. */
    boolean failed(Sent sent, long maxReplays) {
        if (meter != null) {
            meter.lost(sent.stream, 1);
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
            meter.spoutEmitted(stream, 1, copies);
        }
    }
}
