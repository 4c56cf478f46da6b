package dev.isobar.engine.host;

import dev.isobar.api.JsonRows;
import dev.isobar.api.Origin;
import dev.isobar.api.Row;
import dev.isobar.api.Secrets;
import dev.isobar.api.Source;
import dev.isobar.api.Store;
import dev.isobar.api.Task;
import dev.isobar.components.probe.Probe;
import dev.isobar.components.probe.Stride;
import dev.isobar.components.probe.TaskMeter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.storm.Config;
import org.apache.storm.ICredentialsListener;
import org.apache.storm.spout.SpoutOutputCollector;
import org.apache.storm.task.TopologyContext;
import org.apache.storm.topology.OutputFieldsDeclarer;
import org.apache.storm.topology.base.BaseRichSpout;
import org.apache.storm.utils.ObjectReader;
import org.apache.storm.utils.Utils;
import org.jspecify.annotations.Nullable;

/** Hosts a {@link Source}: tracks each record, replays what fails, and signals the end once all is acked. */
@SuppressWarnings("NullAway.Init") // Storm calls open() first, in the worker.
public final class SourceSpout extends BaseRichSpout implements ICredentialsListener {
    /** Config key. False lets the spout read on while no acks come, up to max spout pending. */
    public static final String PACED_BY_ACKS = "isobar.source.paced.by.acks";

    private static final long serialVersionUID = 1;
    private static final long MAX_BACKOFF_MILLIS = 2_000;

    /** Between two calls Storm looks into a queue that the ackers write, which costs about as much as a record. */
    private static final int RECORDS_PER_CALL = 64;

    /** A tuple under way. It is its own message id. */
    private static final class Sent {
        final String stream;
        final List<Object> values;

        /** Null for the end signal. */
        final @Nullable Origin origin;

        final long number;
        int replays;

        /** How many tuples its latency stands for, or 0 if it is not timed. */
        int weight;

        long sentNanos;

        Sent(String stream, List<Object> values, @Nullable Origin origin, long number) {
            this.stream = stream;
            this.values = values;
            this.origin = origin;
            this.number = number;
        }
    }

    private record Replay(Sent sent, long dueNanos) {}

    private final Source source;
    private @Nullable Store store;
    private transient Lane lane;
    private transient SpoutOutputCollector collector;
    private transient Source.Records records;
    private transient Throttle throttle;
    private transient @Nullable TaskMeter meter;
    private transient @Nullable Stride stride;
    private transient boolean pacedByAcks;
    private transient Rejections rejections;
    private transient Secrets secrets;
    private transient Queue<Replay> replays;
    private transient int maxPending;
    private transient int underWay;
    private transient boolean exhausted;
    private transient boolean ended;

    public SourceSpout(Source source) {
        this.source = source;
    }

    /** A repeatable source then resumes after a restart, as the stateful steps that it feeds do. */
    public SourceSpout resumingFrom(Store checkpoints) {
        store = checkpoints;
        return this;
    }

    @Override
    public void setCredentials(Map<String, String> credentials) {
        secrets = Tasks.secrets(credentials);
    }

    @Override
    public void declareOutputFields(OutputFieldsDeclarer declarer) {
        Streams.declare(declarer, source.fields());
    }

    @Override
    public void open(Map<String, Object> config, TopologyContext context, SpoutOutputCollector output) {
        Task task = Tasks.of(context, secrets);
        collector = output;
        maxPending = ObjectReader.getInt(config.get(Config.TOPOLOGY_MAX_SPOUT_PENDING), Integer.MAX_VALUE);
        meter = Probe.takeOver(context).orElse(null);
        stride = meter != null && Streams.isTracked(context) ? new Stride() : null;
        rejections = new Rejections(Card.of(context), output);
        replays = new PriorityQueue<>(Comparator.comparingLong(Replay::dueNanos));
        pacedByAcks = !Objects.equals(config.get(PACED_BY_ACKS), false);
        throttle = new Throttle(
                Duration.ofSeconds(context.maxTopologyMessageTimeout()),
                source.rate().stream().map(rate -> rate / task.count()).findFirst(),
                System::nanoTime);
        lane = new Lane(context, source.positions() == Source.Positions.NUMBERED, (stream, values) -> emit(stream, values, null));
        try {
            long done = store == null ? 0 : lane.resume(store, task);
            records = source.open(
                    task,
                    done == 0
                            ? Source.Start.CLEAN
                            : new Source.Start(
                                    Map.of(Source.ONLY_SPLIT, new Source.Offset(done * task.count(), "")), false));
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    @Override
    public void nextTuple() {
        // First, so that a window hears of a new life before its records.
        lane.holdFor(false);
        lane.mark(ended);
        Replay due = replays.peek();
        if (due != null && System.nanoTime() - due.dueNanos() >= 0) {
            send(replays.remove().sent());
        } else if (!exhausted && lane.hasRoom() && throttle.admit(load())) {
            int left = RECORDS_PER_CALL;
            while (read() && left > 1 && underWay < maxPending && lane.hasRoom() && throttle.admitAnother(load())) {
                left--;
            }
        } else if (exhausted && underWay == 0 && !ended) {
            ended = true;
            track(new Sent(Streams.END, new ArrayList<>(), null, lane.begin()));
        } else if (meter != null && !exhausted && (!lane.hasRoom() || (pacedByAcks && throttle.isFull(underWay)))) {
            meter.holdBack();
        }
    }

    private int load() {
        return pacedByAcks ? underWay : 0;
    }

    /** Says whether there was a good record. */
    private boolean read() {
        Source.Item item;
        try {
            item = records.next().orElse(null);
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
        exhausted = item == null;
        if (item instanceof Source.Good good) {
            long number = lane.begin();
            track(new Sent(
                    Utils.DEFAULT_STREAM_ID, lane.tuple(number, good.values(), good.origin()), good.origin(), number));
        } else if (item instanceof Source.Bad bad) {
            reject(bad.origin(), bad.reason(), bad.text(), lane.begin());
        } else if (item instanceof Source.Outage outage) {
            collector.reportError(secrets.conceal(outage.failure()));
        }
        lane.holdFor(false);
        return item instanceof Source.Good;
    }

    private void reject(Origin origin, String reason, String text, long number) {
        List<Object> tuple = rejections.reject(origin, reason, text, null);
        if (rejections.wired()) {
            track(new Sent(Streams.ERRORS, tuple, origin, number));
        } else {
            emit(Streams.ERRORS, tuple, null);
            lane.done(number);
        }
    }

    private void track(Sent sent) {
        underWay++;
        send(sent);
    }

    private void send(Sent sent) {
        sent.weight = stride == null ? 0 : stride.next();
        if (sent.weight > 0) {
            sent.sentNanos = System.nanoTime();
        }
        emit(sent.stream, sent.values, sent);
    }

    private void emit(String stream, List<Object> values, @Nullable Sent id) {
        int copies = collector.emit(stream, values, id).size();
        if (meter != null) {
            meter.spoutEmitted(stream, copies);
        }
    }

    @Override
    public void ack(Object id) {
        underWay--;
        throttle.acked();
        Sent sent = (Sent) id;
        lane.done(sent.number);
        if (meter != null) {
            meter.completed(sent.stream, sent.weight > 0 ? System.nanoTime() - sent.sentNanos : 0, sent.weight);
        }
    }

    @Override
    public void fail(Object id) {
        Sent sent = (Sent) id;
        if (meter != null) {
            meter.lost(sent.stream);
        }
        if (sent.origin == null || sent.replays < source.maxReplays()) {
            long backoff = Math.min(MAX_BACKOFF_MILLIS, 20L << Math.min(sent.replays++, 10));
            replays.add(new Replay(sent, System.nanoTime() + TimeUnit.MILLISECONDS.toNanos(backoff)));
            return;
        }
        underWay--;
        if (sent.stream.equals(Streams.ERRORS)) {
            rejections.keepUndelivered(sent.values);
            lane.done(sent.number);
        } else {
            reject(
                    sent.origin,
                    "it still failed or timed out after " + source.maxReplays() + " replays",
                    JsonRows.text(new Row(source.fields(), sent.values)),
                    sent.number);
        }
    }

    @Override
    public void close() {
        try {
            records.close();
            lane.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
